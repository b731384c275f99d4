package dev.xcheck.result;

import dev.xcheck.script.Script;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;

/**
 * How much was checked. Probes, confirmation and shrinking are not counted.
 *
 * @param completed scripts that were checked to their last step
 * @param planned commands in the scripts that ran, or that were skipped after hangs
 * @param commands commands whose reply was compared
 * @param stateChecks state dumps that were compared
 * @param byOption how often a command succeeded with a keyword, under a name such as {@code XADD MAXLEN}
 * @param marks how often each of the model's rare situations was met
 */
public record RunStats(
        long scripts,
        long completed,
        long planned,
        long commands,
        long stateChecks,
        Map<String, Outcomes> byCommand,
        Map<String, Long> byOption,
        Map<String, Long> marks) {
    public static final RunStats NONE = new RunStats(0, 0, 0, 0, 0, Map.of(), Map.of(), Map.of());

    /** How often a command succeeded, and how often it was refused. */
    public record Outcomes(long ok, long error) {
        public Outcomes plus(Outcomes other) {
            return new Outcomes(ok + other.ok, error + other.error);
        }
    }

    /** A script that was skipped after too many hangs. Its commands count as planned and not compared. */
    public static RunStats ofSkipped(Script script) {
        return new RunStats(0, 0, script.commands().count(), 0, 0, Map.of(), Map.of(), Map.of());
    }

    public static RunStats sum(Iterable<RunStats> parts) {
        long scripts = 0;
        long completed = 0;
        long planned = 0;
        long commands = 0;
        long stateChecks = 0;
        Map<String, Outcomes> byCommand = new TreeMap<>();
        Map<String, Long> byOption = new TreeMap<>();
        Map<String, Long> marks = new TreeMap<>();
        for (RunStats part : parts) {
            scripts += part.scripts;
            completed += part.completed;
            planned += part.planned;
            commands += part.commands;
            stateChecks += part.stateChecks;
            addAll(byCommand, part.byCommand, Outcomes::plus);
            addAll(byOption, part.byOption, Long::sum);
            addAll(marks, part.marks, Long::sum);
        }
        return new RunStats(scripts, completed, planned, commands, stateChecks, byCommand, byOption, marks);
    }

    private static <V> void addAll(Map<String, V> total, Map<String, V> part, BinaryOperator<V> plus) {
        part.forEach((name, count) -> total.merge(name, count, plus));
    }
}

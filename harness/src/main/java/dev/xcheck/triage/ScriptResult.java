package dev.xcheck.triage;

import static java.util.stream.Collectors.groupingBy;

import dev.xcheck.check.Suppression;
import dev.xcheck.check.Suppressions;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.oracle.CheckResult;
import dev.xcheck.oracle.CheckedTrace;
import dev.xcheck.oracle.Failure;
import dev.xcheck.result.RunStats;
import dev.xcheck.result.RunStats.Outcomes;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import dev.xcheck.script.syntax.Role;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * What one script showed, without its trace, which is large.
 *
 * @param index the script's place among those of its origin
 * @param suppressions what was tolerated in it, and what was left out of it
 */
public record ScriptResult(
        long index,
        List<Failure> failures,
        Optional<Trace.Fault> fault,
        RunStats stats,
        List<Suppression> suppressions) {
    private static final Outcomes OK = new Outcomes(1, 0);
    private static final Outcomes ERROR = new Outcomes(0, 1);

    /** {@code log} has what was left out of the script before it ran. */
    public static ScriptResult of(long index, Trace trace, CheckedTrace checkedTrace, Suppressions log) {
        CheckResult checkResult = checkedTrace.result();
        checkResult.tolerated().forEach(log::add);
        log.leaveOut(
                "the rest of a script, after a difference or a fault had ended it",
                trace.script(),
                checkResult.steps());
        checkResult
                .skipped()
                .forEach(step -> log.leaveOut(
                        "steps on a key, a transaction or a reader that a difference has left in doubt",
                        trace.script().steps().get(step)));
        return new ScriptResult(index, checkedTrace.failures(), trace.fault(), stats(trace, checkResult), log.all());
    }

    /** What probes have shown, by script. Their commands are not counted. */
    public static List<ScriptResult> ofProbes(List<Failure> failures) {
        List<ScriptResult> scripts = new ArrayList<>();
        failures.stream()
                .collect(groupingBy(Failure::script, LinkedHashMap::new, Collectors.toList()))
                .values()
                .forEach(shown -> scripts.add(
                        new ScriptResult(scripts.size(), shown, Optional.empty(), RunStats.NONE, List.of())));
        return scripts;
    }

    /** A script that did not run. */
    public static ScriptResult skipped(long index, RunStats stats, Suppressions log) {
        return new ScriptResult(index, List.of(), Optional.empty(), stats, log.all());
    }

    long differences() {
        return failures.size()
                + suppressions.stream()
                        .filter(one -> one.kind() == Suppression.Kind.TOLERATED)
                        .mapToLong(Suppression::count)
                        .sum();
    }

    public ScriptResult keeping(Predicate<Failure> wanted) {
        return new ScriptResult(index, failures.stream().filter(wanted).toList(), fault, stats, suppressions);
    }

    private static RunStats stats(Trace trace, CheckResult checkResult) {
        List<Step> steps = trace.script().steps();
        Map<String, Outcomes> byCommand = new HashMap<>();
        Map<String, Long> byOption = new HashMap<>();
        long commands = 0;
        long dumps = 0;
        for (int i = 0; i < checkResult.steps(); i++) {
            Trace.Exchange exchange = trace.exchanges().get(i);
            dumps += checkResult.comparedState() ? exchange.state().size() : 0;
            if (steps.get(i) instanceof Step.Command command
                    && !checkResult.skipped().contains(i)) {
                boolean refused = exchange.reply().orElse(null) instanceof Reply.Failure;
                String name = command.name();
                byCommand.merge(name, refused ? ERROR : OK, Outcomes::plus);
                if (!refused) {
                    command.words(Role.OPTION)
                            .forEach(option -> byOption.merge(name + " " + option.keyword(), 1L, Long::sum));
                }
                commands++;
            }
        }
        Map<String, Long> marks = new HashMap<>();
        checkResult.marks().forEach((mark, hits) -> marks.put(mark.id(), (long) hits));
        long planned = trace.script().commands().count();
        boolean completed = checkResult.steps() == steps.size()
                && commands == planned
                && trace.fault().isEmpty();
        return new RunStats(1, completed ? 1 : 0, planned, commands, dumps, byCommand, byOption, marks);
    }
}

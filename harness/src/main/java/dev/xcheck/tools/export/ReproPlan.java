package dev.xcheck.tools.export;

import dev.xcheck.check.CheckKind;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.Script;
import dev.xcheck.script.syntax.CommandSpecs;
import dev.xcheck.text.EnumNames;
import dev.xcheck.tools.export.Instruction.Verb;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What every export does, in no format's syntax: delete the script's keys, act, and then test the conditions.
 *
 * @param deletion the command that removes every key that the instructions write
 * @param conditions none for a crash or a hang, where it is enough that the server still answers
 */
record ReproPlan(
        Repro repro,
        ScriptExtent extent,
        List<Bytes> deletion,
        List<Instruction> instructions,
        List<Condition> conditions) {
    /** For a server that may hold other data. The braces keep the keys in one slot of a cluster. */
    static final String OWN_KEYS = "{xcheck-repro}";

    /** @param prefix goes before every key; conditions are about replies from which it has been taken off again */
    static ReproPlan of(Repro repro, String prefix) {
        InstructionSchedule schedule = new InstructionSchedule(repro, prefix);
        Script script = schedule.extent().script();
        return new ReproPlan(
                repro,
                schedule.extent(),
                script.usesDatabases() ? Bytes.list("FLUSHALL") : prefixed(prefix, script.deletion()),
                schedule.instructions(),
                Conditions.of(repro, schedule));
    }

    Script script() {
        return extent.script();
    }

    static List<Bytes> prefixed(String prefix, List<Bytes> words) {
        return CommandSpecs.mapKeys(words, key -> new Bytes(prefix + key.chars()));
    }

    /** The sections of a template that this plan needs. */
    Set<String> flags() {
        Set<String> flags = new HashSet<>();
        instructions.forEach(instruction -> flags.add(EnumNames.of(instruction.verb())));
        conditions.forEach(condition -> flags.add(condition.function()));
        flags.add(EnumNames.of(script().protocol()));
        flags.addAll(script().usesDatabases() ? List.of("databases") : List.of());
        flags.addAll(script().callsFunctions() ? List.of("functions") : List.of());
        flags.addAll(extent.needsCluster() ? List.of("cluster") : List.of());
        flags.addAll(
                repro.kind().isFault()
                        ? List.of("fault")
                        : repro.kind() == SymptomKind.LEAK ? List.of("leak") : List.of());
        flags.addAll(conditions.isEmpty() ? List.of() : List.of("compares"));
        flags.addAll(does(Verb.AWAIT_REWRITE) || does(Verb.BLOCK) ? List.of("polls") : List.of());
        return flags;
    }

    /** Refuses what a test cannot do that only sends commands to running servers and compares their replies. */
    ReproPlan comparingOnlyReplies() {
        if (does(Verb.LISTEN) || repro.symptom().isOf(CheckKind.MEMORY)) {
            throw new InexpressibleException("it cannot observe this side effect");
        } else if (extent.needsCluster()) {
            throw new InexpressibleException("it needs the nodes of a cluster");
        } else if (does(Verb.KILL) || does(Verb.FAILOVER)) {
            throw new InexpressibleException("it cannot kill a server or promote a replica");
        }
        return this;
    }

    boolean does(Verb verb) {
        return instructions.stream().anyMatch(instruction -> instruction.verb() == verb);
    }

    /** The parameters to put back afterwards. */
    List<String> parameters() {
        return firstArguments(Verb.CONFIGURE).stream().distinct().toList();
    }

    /** The total of the script's waits, which a time's tolerance leaves out; 0 if a timer may act during them. */
    String waited() {
        if (script().commands().anyMatch(command -> command.mayBlock() && command.has("CLAIM"))) {
            return "0";
        }
        return Long.toString(
                firstArguments(Verb.PAUSE).stream().mapToLong(Long::parseLong).sum());
    }

    private List<String> firstArguments(Verb verb) {
        return instructions.stream()
                .filter(instruction -> instruction.verb() == verb)
                .map(instruction -> instruction.arguments().get(0).toString())
                .toList();
    }
}

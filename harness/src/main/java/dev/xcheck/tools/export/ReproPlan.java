package dev.xcheck.tools.export;

import dev.xcheck.cases.Case;
import dev.xcheck.check.CheckKind;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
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
record ReproPlan(Case stored, List<Bytes> deletion, List<Instruction> instructions, List<Condition> conditions) {
    /** For a server that may hold other data. The braces keep the keys in one slot of a cluster. */
    static final String OWN_KEYS = "{xcheck-repro}";

    /** @param prefix goes before every key; conditions are about replies from which it has been taken off again */
    static ReproPlan of(Case filed, Profile profile, String prefix) {
        Case stored = Listening.onReplica(filed);
        if (stored.isOfCheck(CheckKind.UPGRADE)) {
            throw new InexpressibleException("it takes two releases to show", "use xcheck replay with --against");
        }
        InstructionSchedule schedule = new InstructionSchedule(stored, prefix);
        return new ReproPlan(
                stored,
                stored.script().usesDatabases()
                        ? Bytes.list("FLUSHALL")
                        : prefixed(prefix, stored.script().deletion()),
                schedule.instructions(),
                Conditions.of(stored, profile, schedule));
    }

    static List<Bytes> prefixed(String prefix, List<Bytes> words) {
        return CommandSpecs.mapKeys(words, key -> new Bytes(prefix + key.chars()));
    }

    /** The sections of a template that this plan needs. */
    Set<String> flags() {
        Set<String> flags = new HashSet<>();
        instructions.forEach(instruction -> flags.add(EnumNames.of(instruction.verb())));
        conditions.forEach(condition -> flags.add(condition.function()));
        flags.add(EnumNames.of(stored.script().protocol()));
        flags.addAll(stored.script().usesDatabases() ? List.of("databases") : List.of());
        flags.addAll(stored.script().callsFunctions() ? List.of("functions") : List.of());
        boolean readsInfo = does(Verb.AWAIT_REWRITE) || does(Verb.ASK_REPLICA);
        boolean polls = readsInfo || does(Verb.BLOCK) || does(Verb.LISTEN);
        flags.addAll(stored.isOfLeak() ? List.of("leak") : conditions.isEmpty() ? List.of("fault") : List.of());
        flags.addAll(readsInfo ? List.of("reads-info") : List.of());
        flags.addAll(polls ? List.of("polls", "sleeps") : does(Verb.PAUSE) ? List.of("sleeps") : List.of());
        return flags;
    }

    /** For a format that compares only replies. */
    ReproPlan withoutSideEffects() {
        if (does(Verb.LISTEN) || stored.isOfCheck(CheckKind.MEMORY)) {
            throw new InexpressibleException("it cannot observe this side effect", ExportFormat.SH);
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
        if (stored.script().commands().anyMatch(command -> command.mayBlock() && command.has("CLAIM"))) {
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

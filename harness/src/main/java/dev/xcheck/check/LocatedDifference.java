package dev.xcheck.check;

import dev.xcheck.finding.Mismatch.Evidence;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.CommandSpecs;
import dev.xcheck.script.Role;
import dev.xcheck.script.Step;
import java.util.List;

/**
 * A difference, and the command in whose reply it was seen.
 *
 * @param key the key that the command is about; empty if it has none
 * @param query the dump; empty for the step itself, or a command of its transaction
 */
record LocatedDifference(String command, Bytes key, List<Bytes> query, Difference difference) {
    static LocatedDifference inReplyTo(Step.Command command, Difference difference) {
        return new LocatedDifference(command.name(), keyOf(command.words()), List.of(), difference);
    }

    static LocatedDifference inDump(List<Bytes> query, Difference difference) {
        return new LocatedDifference(new Step.Command(0, query).name(), keyOf(query), query, difference);
    }

    static Bytes keyOf(Evidence evidence) {
        return evidence.query().isEmpty() ? Bytes.EMPTY : keyOf(evidence.query());
    }

    private static Bytes keyOf(List<Bytes> words) {
        return CommandSpecs.words(words, Role.KEY).stream().findFirst().orElse(Bytes.EMPTY);
    }

    String field() {
        return difference.field();
    }
}

package dev.xcheck.check;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.Step;
import dev.xcheck.script.syntax.CommandSpecs;
import dev.xcheck.script.syntax.Role;
import java.util.List;
import java.util.Optional;

/**
 * A difference, and the command in whose reply it was seen.
 *
 * @param key the key that the command is about; empty if it has none
 * @param query the dump; empty for the step itself, or a command of its transaction
 */
public record LocatedDifference(String command, Bytes key, int database, List<Bytes> query, Difference difference) {
    public static LocatedDifference inReplyTo(Step.Command command, Difference difference) {
        return new LocatedDifference(command.name(), keyOf(command.words()), 0, List.of(), difference);
    }

    public static LocatedDifference inDump(List<Bytes> query, Difference difference) {
        return inDump(0, query, difference);
    }

    public static LocatedDifference inDump(int database, List<Bytes> query, Difference difference) {
        return new LocatedDifference(CommandSpecs.name(query), keyOf(query), database, query, difference);
    }

    public Evidence asEvidence(String explanation) {
        return difference.asEvidence(query, explanation).in(database);
    }

    public static Bytes keyOf(List<Bytes> words) {
        return CommandSpecs.words(words, Role.KEY).stream().findFirst().orElse(Bytes.EMPTY);
    }

    public Signature signature(CheckKind check, Optional<String> blamed) {
        return new Signature(check, field(), blamed, difference.kind());
    }

    public String field() {
        return difference.field();
    }
}

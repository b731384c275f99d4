package dev.xcheck.check.invariant;

import dev.xcheck.check.Evidence;
import dev.xcheck.check.InfoFields;
import dev.xcheck.check.Severity;
import dev.xcheck.check.StreamSnapshot;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.ReplyPath;
import java.util.List;
import java.util.Optional;

/**
 * A violated invariant, with the evidence to check it by hand.
 *
 * @param where the path of the wrong value in the dump after the step; empty if it is the step's reply
 * @param expected what the invariant requires of that value
 */
record Violation(Optional<StreamSnapshot.Part> where, String expected, String explanation) {
    static Optional<Violation> at(StreamSnapshot.Part where, Object expected, String explanation) {
        return Optional.of(new Violation(Optional.of(where), expected.toString(), explanation));
    }

    static Optional<Violation> inReply(Object expected, String explanation) {
        return Optional.of(new Violation(Optional.empty(), expected.toString(), explanation));
    }

    String field() {
        return where.flatMap(part -> part.path().parts().stream()
                        .filter(name -> !ReplyPath.isIndex(name))
                        .reduce((outer, inner) -> inner))
                .orElse(InfoFields.REPLY);
    }

    Evidence evidence(List<Bytes> query, ReplyPath path, Reply actual) {
        return new Evidence(
                query, path, Evidence.Printed.described(expected), Evidence.Printed.of(actual), explanation);
    }

    Severity severity() {
        return where.isPresent() ? InfoFields.severity(field()) : Severity.REPLY;
    }
}

package dev.xcheck.check.roundtrip;

import dev.xcheck.check.CheckKind;
import dev.xcheck.check.DifferenceKind;
import dev.xcheck.check.Evidence;
import dev.xcheck.check.Mismatch;
import dev.xcheck.check.Severity;
import dev.xcheck.check.Signature;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Trace;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntPredicate;

/** A client that is blocked on a slot when that migrates must be sent after it, or at least be released. */
final class StrandedReaders {
    private static final Set<String> REDIRECTIONS = Set.of("MOVED", "ASK", "TRYAGAIN", "UNBLOCKED");

    private StrandedReaders() {}

    /** @param mayWake whether a client's reply may be a timer's, from just before the migration */
    static Optional<Mismatch> check(Trace.Copy copy, IntPredicate mayWake) {
        return new TreeMap<>(copy.readers())
                .entrySet().stream()
                        .filter(reader -> reader.getValue()
                                .filter(reply -> reply instanceof Reply.Failure error
                                        ? REDIRECTIONS.contains(error.code())
                                        : mayWake.test(reader.getKey()))
                                .isEmpty())
                        .map(Map.Entry::getValue)
                        .findFirst()
                        .map(reply -> new Mismatch(
                                new Signature(
                                        CheckKind.MIGRATE,
                                        "woken",
                                        Optional.empty(),
                                        new DifferenceKind.Other(
                                                reply.isEmpty() ? "too seldom" : "with a wrong reply")),
                                Severity.REPLY,
                                "A blocked reader is not redirected when its slot migrates",
                                copy.step(),
                                Evidence.of(
                                        "MOVED or ASK",
                                        reply.map(Reply::toString).orElse("the client stays blocked"))));
    }
}

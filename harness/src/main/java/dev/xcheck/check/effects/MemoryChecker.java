package dev.xcheck.check.effects;

import dev.xcheck.check.CheckKind;
import dev.xcheck.check.DifferenceKind;
import dev.xcheck.check.Evidence;
import dev.xcheck.check.Mismatch;
import dev.xcheck.check.Severity;
import dev.xcheck.check.Signature;
import dev.xcheck.script.ReplyPath;
import dev.xcheck.script.Trace;
import dev.xcheck.text.TextFormat;
import java.util.List;
import java.util.Optional;

/** The memory check: once a script's keys are gone, the server holds no more than before. */
public final class MemoryChecker {
    private MemoryChecker() {}

    /** No step is blamed. Shrinking leaves the one that leaks at the end. */
    public static Optional<Mismatch> check(Trace trace) {
        if (trace.leakedBytes() == 0) {
            return Optional.empty();
        }
        int last = trace.script().steps().size() - 1;
        return Optional.of(new Mismatch(
                new Signature(CheckKind.MEMORY, "used_memory", Optional.empty(), new DifferenceKind.Other("grows")),
                Severity.COUNTER,
                "Memory leaks in a script that ends with "
                        + trace.script().steps().get(last).name(),
                last,
                new Evidence(
                        List.of(),
                        ReplyPath.WHOLE,
                        Evidence.Printed.described("used_memory stays level"),
                        Evidence.Printed.described("it grows with each run"),
                        "by " + TextFormat.count(trace.leakedBytes(), "byte")
                                + ", though the keys are deleted each time")));
    }
}

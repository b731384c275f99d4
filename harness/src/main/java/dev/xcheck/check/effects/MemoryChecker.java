package dev.xcheck.check.effects;

import dev.xcheck.check.CheckKind;
import dev.xcheck.check.DifferenceKind;
import dev.xcheck.check.Evidence;
import dev.xcheck.check.Mismatch;
import dev.xcheck.check.Severity;
import dev.xcheck.check.Signature;
import dev.xcheck.model.Model;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.script.ReplyPath;
import dev.xcheck.script.Trace;
import dev.xcheck.text.TextFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The memory check: once a script's keys are gone, the server holds no more than before, and says so. */
public final class MemoryChecker {
    private MemoryChecker() {}

    /** {@code model} has played the script. */
    public static List<Mismatch> check(Trace trace, Profile profile, Model model) {
        return Stream.of(UsageChecker.check(trace), ofLeak(trace).stream(), ofSlot(trace, uncounted(model, profile)))
                .flatMap(found -> found)
                .toList();
    }

    /**
     * What a server with the profile's defects leaves in the statistics of a slot that it has emptied, but for the
     * amount.
     */
    public static Trace.Residue imitate(Model model, Profile profile) {
        return new Trace.Residue(
                0,
                uncounted(model, profile).stream()
                        .findFirst()
                        .filter(defect -> model.keyspace().values().isEmpty())
                        .map(defect -> Map.of("memory-bytes", leaves(defect, 1) ? 1L : -1L))
                        .orElse(Map.of()));
    }

    private static List<Quirk> uncounted(Model model, Profile profile) {
        return model.keyspace().uncounted().stream().filter(profile::has).toList();
    }

    private static Stream<Mismatch> ofSlot(Trace trace, List<Quirk> uncounted) {
        return trace.residue().inSlot().entrySet().stream()
                .filter(left -> left.getValue() != 0
                        && !(left.getKey().equals("memory-bytes")
                                && uncounted.stream().anyMatch(defect -> leaves(defect, left.getValue()))))
                .map(left -> new Mismatch(
                        new Signature(
                                CheckKind.MEMORY,
                                left.getKey(),
                                Optional.empty(),
                                new DifferenceKind.Other("left in the slot")),
                        Severity.COUNTER,
                        "An empty slot has " + left.getKey() + " in its statistics",
                        trace.script().steps().size() - 1,
                        new Evidence(
                                List.of(),
                                ReplyPath.WHOLE,
                                Evidence.Printed.described("CLUSTER SLOT-STATS is as before the script"),
                                Evidence.Printed.described(left.getKey() + " is not"),
                                "it is off by " + left.getValue())));
    }

    /**
     * The model knows no sizes. Memory that is freed uncounted leaves too much, and a producer that is added so too
     * little.
     */
    private static boolean leaves(Quirk defect, long bytes) {
        return defect == Quirk.REFUSED_ADD_TRACKS_PRODUCER ? bytes < 0 : bytes > 0;
    }

    /** No step is blamed. Shrinking leaves the one that leaks at the end. */
    private static Optional<Mismatch> ofLeak(Trace trace) {
        if (trace.residue().leakedBytes() == 0) {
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
                        "by " + TextFormat.count(trace.residue().leakedBytes(), "byte")
                                + ", though the keys are deleted each time")));
    }
}

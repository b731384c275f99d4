package dev.xcheck.check;

import dev.xcheck.script.Settings;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import dev.xcheck.text.EnumNames;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The crash and hang checks. */
public final class CrashChecker {
    /** The longest that a step may take by the server's clock. A slow machine can exceed it too, so it must recur. */
    private static final long SLOWEST_STEP_MILLIS = 10_000;

    private CrashChecker() {}

    public static List<Mismatch> check(Trace trace) {
        Optional<Mismatch> stall = IntStream.range(0, trace.exchanges().size())
                .filter(step -> isStalled(trace, step))
                .mapToObj(step -> ofStall(trace, step))
                .findFirst();
        return Stream.concat(stall.stream(), trace.fault().map(fault -> describe(trace, fault)).stream())
                .toList();
    }

    public static Mismatch atExit(Trace.Fault fault) {
        return new Mismatch(
                new Signature(CheckKind.CRASH, "exit", Optional.empty(), DifferenceKind.of(fault)),
                Severity.CRASH,
                "The server reports a fault as it exits, after the run's scripts",
                0,
                Evidence.of("a clean exit", fault.cause()),
                Optional.of(fault));
    }

    private static boolean isStalled(Trace trace, int step) {
        Trace.Span clock = trace.exchanges().get(step).clock();
        return clock.latest() - clock.earliest() > SLOWEST_STEP_MILLIS
                && !(trace.script().steps().get(step) instanceof Step.Wait);
    }

    private static Mismatch ofStall(Trace trace, int step) {
        String command = trace.script().steps().get(step).name();
        return new Mismatch(
                new Signature(CheckKind.HANG, "server", command, DifferenceKind.Special.LATE),
                Severity.CRASH,
                command + " stalls the server",
                step,
                Evidence.of("a reply", "a reply after more than " + SLOWEST_STEP_MILLIS / 1000 + " s"));
    }

    private static Mismatch describe(Trace trace, Trace.Fault fault) {
        if (fault.kind() == Trace.Fault.Kind.UNWRITABLE) {
            return new Mismatch(
                    new Signature(CheckKind.CRASH, "server", Optional.empty(), DifferenceKind.of(fault)),
                    Severity.CRASH,
                    "A script" + effect(fault),
                    fault.step(),
                    Evidence.of("DEL works", fault.cause()),
                    Optional.of(fault));
        }
        Optional<String> finalCheck =
                fault.roundTrip().filter(Settings.FINAL_CHECKS::contains).map(EnumNames::of);
        String command = trace.script().steps().get(fault.step()).name();
        // A failed assertion identifies its bug, so the command that ran into it is left out of the signature.
        Signature signature = new Signature(
                CheckKind.of(fault.kind()),
                fault.roundTrip().isPresent() ? "copy" : "server",
                Optional.of(command)
                        .filter(blamed -> fault.kind() != Trace.Fault.Kind.ASSERTION && finalCheck.isEmpty()),
                DifferenceKind.of(fault));
        String culprit =
                finalCheck.map(roundTrip -> "The " + roundTrip + " check").orElse(command);
        Evidence evidence = Evidence.of("a reply", fault.cause());
        return new Mismatch(
                signature, Severity.CRASH, culprit + effect(fault), fault.step(), evidence, Optional.of(fault));
    }

    private static String effect(Trace.Fault fault) {
        return switch (fault.kind()) {
            case HANG -> " hangs the server";
            case OUT_OF_STEP ->
                fault.cause().startsWith("dropped")
                        ? " makes the server close the connection"
                        : " leaves the connection out of step";
            case UNWRITABLE -> " leaves the server unable to delete its keys";
            case ASSERTION, CRASH -> " brings the server down";
        };
    }
}

package dev.xcheck.benchmark;

import dev.xcheck.check.CheckKind;
import dev.xcheck.check.ExactFidelity;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.oracle.CheckResult;
import dev.xcheck.oracle.Checkers;
import dev.xcheck.script.Script;
import dev.xcheck.target.Runner;
import dev.xcheck.target.resp.Wiretap;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "scale", description = "How the time to check a script grows with it, beside how its replies grow.")
final class Scale implements Runnable, Wiretap.Ear {
    private static final int USUAL_ROUNDS = 10;
    private static final int USUAL_BACKLOG = 10;
    private static final Duration EACH = Duration.ofSeconds(3);

    private record Cost(double millis, double kilobytes) {}

    @Mixin
    private Setup setup = new Setup();

    private final AtomicLong received = new AtomicLong();

    @Override
    public void received(int length) {
        received.addAndGet(length);
    }

    @Override
    public void run() {
        Script usual = script(USUAL_ROUNDS, USUAL_BACKLOG);
        Script longer = script(10 * USUAL_ROUNDS, USUAL_BACKLOG);
        Script larger = script(10 * USUAL_ROUNDS, 10 * USUAL_BACKLOG);
        try (Runner runner = Wiretap.on(setup.target(), this).open()) {
            // These only warm the JVM.
            List.of(usual, larger, usual).forEach(script -> cost(runner, script));
            Cost base = cost(runner, usual);
            print("the usual size", base, base);
            print("ten times the steps", cost(runner, longer), base);
            print("ten times the steps and stream", cost(runner, larger), base);
        }
    }

    /** Fills a stream, and then keeps its length and its pending list level while it works on both. */
    private static Script script(int rounds, int backlog) {
        List<String> steps = new ArrayList<>(List.of("XGROUP CREATE s g 0 MKSTREAM"));
        for (int id = 1; id <= backlog; id++) {
            steps.add("XADD s " + id + " field value");
        }
        steps.add("XREADGROUP GROUP g c STREAMS s >");
        for (int id = 1; id <= rounds; id++) {
            steps.add("XADD s MAXLEN " + backlog + " " + (backlog + id) + " field value");
            steps.add("XREADGROUP GROUP g c STREAMS s >");
            steps.add("XCLAIM s g d 0 " + (backlog + id));
            steps.add("XACK s g " + id);
            steps.add("XRANGE s - +");
        }
        return Script.of(steps.toArray(String[]::new));
    }

    /** Of the quickest of many runs, each checked by every check. */
    private Cost cost(Runner runner, Script script) {
        Checkers checkers = new Checkers(EnumSet.allOf(CheckKind.class), ExactFidelity.PLAIN);
        Profile profile = Profile.of(runner.server().release());
        long least = Long.MAX_VALUE;
        for (long end = System.nanoTime() + EACH.toNanos(); System.nanoTime() < end; ) {
            received.set(0);
            long start = System.nanoTime();
            CheckResult checkResult = checkers.check(runner.run(script), profile);
            least = Math.min(least, System.nanoTime() - start);
            if (checkResult.steps() < script.steps().size()) {
                throw new IllegalStateException("not checked to its end: " + checkResult.mismatches());
            }
        }
        return new Cost(least / 1e6, received.get() / 1e3);
    }

    private static void print(String what, Cost cost, Cost base) {
        System.out.printf(
                "%-31s %7.1f ms (x %5.1f) for %,7.0f kB of replies (x %5.1f)%n",
                what,
                cost.millis(),
                cost.millis() / base.millis(),
                cost.kilobytes(),
                cost.kilobytes() / base.kilobytes());
    }
}

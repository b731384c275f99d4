package dev.xcheck.benchmark;

import dev.xcheck.campaign.Campaign;
import dev.xcheck.campaign.Runs;
import dev.xcheck.campaign.Workers;
import dev.xcheck.finding.Case;
import dev.xcheck.finding.Listener;
import dev.xcheck.finding.Run;
import dev.xcheck.script.Script;
import dev.xcheck.target.Wiretap;
import java.time.Duration;
import java.util.ArrayList;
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
        try (Workers workers = new Workers(Wiretap.on(setup.target(), this), 1)) {
            Campaign campaign = new Campaign(workers, Runs.options(), Listener.SILENT);
            // These only warm the JVM.
            List.of(usual, larger, usual).forEach(script -> cost(campaign, script));
            Cost base = cost(campaign, usual);
            print("the usual size", base, base);
            print("ten times the steps", cost(campaign, longer), base);
            print("ten times the steps and stream", cost(campaign, larger), base);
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

    private Cost cost(Campaign campaign, Script script) {
        received.set(0);
        long start = System.nanoTime();
        int runs = 0;
        for (; System.nanoTime() - start < EACH.toNanos(); runs++) {
            Run run = campaign.replayAlone(Case.of("scale", script));
            if (run.tally().completed() != 1) {
                throw new IllegalStateException("the script was not checked to its end: " + run.findings());
            }
        }
        return new Cost((System.nanoTime() - start) / 1e6 / runs, received.get() / 1e3 / runs);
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

package dev.xcheck.benchmark;

import dev.xcheck.campaign.ShrinkTimes;
import dev.xcheck.campaign.ShrinkTimes.Shrink;
import java.util.Comparator;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "shrink",
        description = "The time to confirm and shrink what a strict run sights, up to three times for each symptom.")
final class Shrinking implements Runnable {
    @Mixin
    private Setup setup = new Setup();

    @Option(names = "--scripts", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
    private int scripts = 2_000;

    @Override
    public void run() {
        List<Shrink> shrinks = ShrinkTimes.of(setup.target(), setup.seed, scripts).stream()
                .sorted(Comparator.comparingDouble(Shrink::seconds))
                .toList();
        if (shrinks.isEmpty()) {
            System.out.println("These scripts show nothing to shrink on this server.");
            return;
        }
        shrinks.forEach(one -> System.out.printf(
                "%6.2f s  %3d steps to %2d  %s%n", one.seconds(), one.stepsBefore(), one.stepsAfter(), one.dedupKey()));
        System.out.printf(
                "median %.2f s; %d of %d under a second%n",
                shrinks.get(shrinks.size() / 2).seconds(),
                shrinks.stream().filter(one -> one.seconds() < 1).count(),
                shrinks.size());
    }
}

package dev.xcheck.benchmark;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.ToDoubleFunction;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "start",
        description = "The time from launch until the probes, and then a first generated script, have been checked.")
final class Start implements Callable<Integer> {
    private static final int LAUNCHES = 9;

    @Mixin
    private Setup setup = new Setup();

    @Override
    public Integer call() throws IOException, InterruptedException {
        for (List<String> program : List.of(Launch.LAUNCHER, Launch.PLAIN_JAVA)) {
            List<Launch> launches = new ArrayList<>();
            for (int i = 0; i < LAUNCHES; i++) {
                launches.add(Launch.fuzz(program, setup, "--scripts=1"));
            }
            System.out.printf(
                    "%s: probes checked after %.2f s, a first script after %.2f s%n",
                    String.join(" ", program),
                    median(launches, Launch::secondsToFirstLine),
                    median(launches, launch -> launch.secondsToFirstLine() + launch.seconds()));
        }
        return 0;
    }

    private static double median(List<Launch> launches, ToDoubleFunction<Launch> seconds) {
        return launches.stream().mapToDouble(seconds).sorted().toArray()[launches.size() / 2];
    }
}

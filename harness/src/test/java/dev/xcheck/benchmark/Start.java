package dev.xcheck.benchmark;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "start", description = "The time from launch until a first generated script has been checked.")
final class Start implements Callable<Integer> {
    private static final int LAUNCHES = 5;

    @Mixin
    private Setup setup = new Setup();

    @Override
    public Integer call() throws IOException, InterruptedException {
        for (List<String> program : List.of(Launch.LAUNCHER, Launch.PLAIN_JAVA)) {
            double[] seconds = new double[LAUNCHES];
            for (int i = 0; i < LAUNCHES; i++) {
                Launch launch = Launch.fuzz(program, setup, "--scripts=1");
                seconds[i] = launch.secondsToFirstLine() + launch.seconds();
            }
            Arrays.sort(seconds);
            System.out.printf(
                    "%s: median %.2f s, slowest of %d %.2f s%n",
                    String.join(" ", program), seconds[LAUNCHES / 2], LAUNCHES, seconds[LAUNCHES - 1]);
        }
        return 0;
    }
}

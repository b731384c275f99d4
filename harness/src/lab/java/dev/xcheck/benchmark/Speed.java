package dev.xcheck.benchmark;

import dev.xcheck.campaign.RunOptions;
import dev.xcheck.campaign.Runs;
import dev.xcheck.check.CheckKind;
import dev.xcheck.result.ProgressSamples;
import dev.xcheck.result.RunResult;
import dev.xcheck.result.Shard;
import dev.xcheck.target.resp.Wiretap;
import dev.xcheck.target.run.ServerTarget;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "speed",
        description =
                "One worker's rate with the reply and state checks, beside the limit: the same bytes replayed"
                        + " with the replies skipped; and beside the plain limit, of one dump a step. Then the rate with every check.")
final class Speed implements Callable<Integer> {
    @Mixin
    private Setup setup = new Setup();

    @Option(names = "--seconds", paramLabel = "N", description = "Of each run. Default: ${DEFAULT-VALUE}.")
    private int seconds = 20;

    @Option(names = "--limit-only", description = "Leave out the runs with every check.")
    private boolean limitOnly;

    @Override
    public Integer call() throws IOException, InterruptedException {
        double rate = besideTheLimit();
        if (!limitOnly) {
            String time = "--time=" + seconds;
            double alone = Launch.fuzz(Launch.LAUNCHER, setup, time, "--jobs=1").rate();
            print("every check, one worker", alone, alone / rate, "of one worker's rate");
            double usual = Launch.fuzz(Launch.LAUNCHER, setup, time).rate();
            print("every check, default workers", usual, usual / rate, "of one worker's rate");
        }
        return 0;
    }

    private double besideTheLimit() throws IOException {
        try (Recording recording = new Recording()) {
            RunResult run = fuzz(recording);
            long commands = run.stats().commands();
            double ownCpu = micros(cpu(ProcessHandle.current())) / commands;
            double limit;
            double serverCpu;
            try (Wiretap.Bare server = Wiretap.Bare.of(setup.target())) {
                limit = commands * 1e6 / micros(recording.replay(server.address()));
                serverCpu = ProcessHandle.current()
                                .descendants()
                                .mapToDouble(child -> micros(cpu(child)))
                                .sum()
                        / commands;
            }
            double rate = commands / run.seconds();
            double warm = rateOfSecondHalf(run.progress());
            System.out.printf("%s: %,d commands; %s%n", run.server(), commands, recording.describe(commands));
            System.out.printf("CPU a command: %.1f us in xcheck's JVM, %.1f us in the server%n", ownCpu, serverCpu);
            System.out.printf("%-30s %,8.0f commands a second%n", "the limit", limit);
            print("one worker, from a cold JVM", rate, rate / limit, "of the limit");
            print("  its second half", warm, warm / limit, "of the limit");
            double plain = PlainLimit.of(setup.target(), setup.seed);
            System.out.printf("%-30s %,8.0f commands a second%n", "the plain limit", plain);
            print("one worker, from a cold JVM", rate, rate / plain, "of the plain limit");
            return rate;
        }
    }

    private RunResult fuzz(Recording recording) {
        RunOptions usual = Runs.options(1, Shard.WHOLE, false);
        RunOptions options = new RunOptions(
                usual.scope().withChecks(Set.of(CheckKind.REPLY, CheckKind.STATE)),
                usual.expectation(),
                usual.jobs(),
                usual.shard(),
                usual.failOn());
        ServerTarget tapped = Wiretap.on(setup.target(), recording)
                .at(Optional.empty(), options.scope().checks());
        return Runs.on(tapped, options, campaign -> {
            recording.begin();
            return campaign.fuzz(setup.budget(seconds));
        });
    }

    private static double rateOfSecondHalf(ProgressSamples progress) {
        ProgressSamples.Sample last = progress.samples().get(progress.samples().size() - 1);
        ProgressSamples.Sample middle = progress.samples().stream()
                .filter(sample -> sample.seconds() >= last.seconds() / 2)
                .findFirst()
                .orElseThrow();
        return (last.commands() - middle.commands()) / (last.seconds() - middle.seconds());
    }

    private static void print(String what, double rate, double share, String ofWhat) {
        System.out.printf("%-30s %,8.0f commands a second, %.2f %s%n", what, rate, share, ofWhat);
    }

    private static Duration cpu(ProcessHandle process) {
        return process.info().totalCpuDuration().orElse(Duration.ZERO);
    }

    private static double micros(Duration time) {
        return time.toNanos() / 1e3;
    }
}

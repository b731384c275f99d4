package dev.xcheck.benchmark;

import dev.xcheck.campaign.Campaign;
import dev.xcheck.campaign.RunOptions;
import dev.xcheck.campaign.Runs;
import dev.xcheck.result.Finding;
import dev.xcheck.result.RunListener;
import dev.xcheck.result.RunResult;
import dev.xcheck.result.RunStats;
import dev.xcheck.result.Shard;
import dev.xcheck.target.Workers;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "memory", description = "The memory of xcheck and its servers in the course of a default fuzz. Linux.")
final class Memory implements Runnable, RunListener {
    private static final int SAMPLES = 10;
    private static final double MEGABYTE = 1 << 20;

    @Mixin
    private Setup setup = new Setup();

    @Option(names = "--seconds", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
    private int duration = 20 * 60;

    private int samples;

    @Override
    public void run() {
        System.out.printf("In a heap of at most %.0f MB%n", Runtime.getRuntime().maxMemory() / MEGABYTE);
        System.out.println("seconds     commands  live heap  JVM resident  largest server resident");
        RunOptions options = Runs.options(RunOptions.defaultJobs(), Shard.WHOLE, false);
        try (Workers workers = new Workers(setup.target(), options.jobs())) {
            RunResult run = new Campaign(workers, options, this).fuzz(setup.budget(duration));
            System.out.println(
                    run.verdict() + run.cutShort().map(why -> ": " + why).orElse(""));
        }
    }

    @Override
    public void progressed(double seconds, RunStats stats, List<Finding> findings) {
        if (seconds * SAMPLES < (samples + 1.0) * duration) {
            return;
        }
        samples++;
        ManagementFactory.getMemoryMXBean().gc();
        System.out.printf(
                "%7.0f %,12d %7.1f MB %10.1f MB %21.1f MB%n",
                seconds,
                stats.commands(),
                ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / MEGABYTE,
                resident(ProcessHandle.current()),
                ProcessHandle.current()
                        .descendants()
                        .mapToDouble(Memory::resident)
                        .max()
                        .orElse(0));
    }

    /** In megabytes; 0 for a process that has just ended. */
    private static double resident(ProcessHandle process) {
        try {
            return Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
                    .filter(line -> line.startsWith("VmRSS:"))
                    .mapToDouble(line -> Long.parseLong(line.replaceAll("\\D", "")) * 1024 / MEGABYTE)
                    .sum();
        } catch (IOException ended) {
            return 0;
        }
    }
}

package dev.xcheck.benchmark;

import picocli.CommandLine;
import picocli.CommandLine.Command;

/** Measures what docs/figures.md states. {@code harness/benchmark} builds and runs it. */
@Command(
        name = "harness/benchmark",
        mixinStandardHelpOptions = true,
        scope = CommandLine.ScopeType.INHERIT,
        subcommands = {Speed.class, Start.class, Shrinking.class, Memory.class, Scale.class, Logs.class, Pages.class})
public final class Benchmark {
    private Benchmark() {}

    public static void main(String[] args) {
        System.exit(new CommandLine(new Benchmark()).execute(args));
    }
}

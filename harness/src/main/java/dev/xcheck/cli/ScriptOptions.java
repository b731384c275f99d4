package dev.xcheck.cli;

import static java.util.stream.Collectors.joining;

import dev.xcheck.result.RunResult;
import dev.xcheck.result.Verdict;
import dev.xcheck.tools.history.Reading;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of the commands that check a user's own scripts. */
final class ScriptOptions {
    @Option(
            names = "--start",
            paramLabel = "FILE",
            description = "An RDB file with what the server held when the log began.")
    private @Nullable Path start;

    @Option(
            names = "--as-read",
            description = "Give a verdict although some lines were not understood. The report lists them.")
    private boolean asRead;

    Inputs inputs(CheckOptions check, PrintWriter notes) {
        return new Inputs(
                notes, () -> check.launcher(notes::println), Optional.ofNullable(start), Reading.Clock.COMPRESSED);
    }

    /**
     * The run with the lines that were not understood. Unless the user has accepted those, it needs a finding to have a
     * verdict.
     */
    RunResult judge(RunResult run, Inputs inputs) {
        RunResult listed = run.with(inputs.unread());
        if (inputs.unread().isEmpty() || asRead || run.verdict() == Verdict.FAIL) {
            return listed;
        }
        return listed.cutShortBy(run.cutShort().map(earlier -> earlier + "\n").orElse("")
                + inputs.unread().stream()
                        .map(unread -> "\n  " + unread.reason() + "\n    " + unread.example() + ".")
                        .collect(joining(
                                "",
                                "the input was not understood in full",
                                "\n  To check only what was read, add --as-read.")));
    }
}

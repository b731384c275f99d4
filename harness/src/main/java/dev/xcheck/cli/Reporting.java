package dev.xcheck.cli;

import dev.xcheck.cases.Case;
import dev.xcheck.cases.CaseFiles;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.report.Phrases;
import dev.xcheck.report.RunChanges;
import dev.xcheck.report.console.Console;
import dev.xcheck.report.console.Progress;
import dev.xcheck.report.folder.OutFolder;
import dev.xcheck.report.matrix.Matrix;
import dev.xcheck.result.RunListener;
import dev.xcheck.result.RunResult;
import dev.xcheck.result.Verdict;
import dev.xcheck.script.BadInputException;
import dev.xcheck.target.Workers;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Runs a campaign for a command: prints progress and the verdict, and writes the reports to {@code --out}. */
final class Reporting {
    static final Path DEFAULT_OUT = Path.of("reports", "latest");

    @Option(names = "--out", paramLabel = "DIR", description = "Where reports go. Default: ${DEFAULT-VALUE}.")
    private Path out = DEFAULT_OUT;

    @Option(
            names = "--since",
            paramLabel = "DIR",
            description = "The --out folder of an earlier run: also say what is new and what is gone since then.")
    private @Nullable Path since;

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command = CommandSpec.create();

    private final List<Path> inputs = new ArrayList<>();

    /** Reads the cases or the script that an argument names, and spares them when {@code --out} is cleared. */
    List<Case> read(Path path, Inputs reader) {
        inputs.add(path);
        Progress progress = progress("read");
        progress.working("reading " + Quoting.printable(path.toString()));
        try {
            return reader.all(path);
        } finally {
            progress.finish();
        }
    }

    private Progress progress(String task) {
        return new Progress(command.commandLine().getOut(), notes(), Ansi.AUTO.enabled(), task);
    }

    /**
     * As {@link #check}, for the user's own scripts. Lines that were not understood make them bad input, unless there
     * is a finding.
     */
    int checkScripts(
            String task,
            CheckOptions target,
            UnaryOperator<RunResult> judge,
            BiFunction<Workers, RunListener, RunResult> campaign,
            Function<RunResult, List<String>> keep) {
        AtomicBoolean misread = new AtomicBoolean();
        int exitCode = check(
                task,
                target,
                (workers, listener) -> {
                    RunResult run = campaign.apply(workers, listener);
                    RunResult judged = judge.apply(run);
                    misread.set(run.cutShort().isEmpty() && judged.cutShort().isPresent());
                    return judged;
                },
                keep);
        return misread.get() && exitCode == Verdict.NO_VERDICT.exitCode() ? ExitCode.USAGE : exitCode;
    }

    /** Starts the servers, runs the campaign, lets {@code keep} store its findings, and gives the exit code. */
    int check(
            String task,
            CheckOptions target,
            BiFunction<Workers, RunListener, RunResult> campaign,
            Function<RunResult, List<String>> keep) {
        keepApart("--corpus", target.corpus());
        target.baseline().ifPresent(baseline -> keepApart("--baseline", baseline));
        Optional<RunResult> earlier = readEarlier();
        Progress progress = progress(task);
        target.warning().ifPresent(notes()::println);
        tellOfCopies(new OutFolder(out).prepare(inputs));
        try (Interruption interruption = new Interruption()) {
            RunResult run;
            try (Workers workers = target.start(notes()::println)) {
                interruption.stops(workers);
                run = campaign.apply(workers, progress);
            } finally {
                progress.finish();
            }
            return conclude(interruption.mark(run), earlier, keep);
        }
    }

    /** Must come before {@code --out} is cleared, which may be the same folder. */
    private Optional<RunResult> readEarlier() {
        return Optional.ofNullable(since)
                .map(folder -> new OutFolder(folder)
                        .read()
                        .orElseThrow(() -> new BadInputException("--since: " + Phrases.noReportIn(folder))));
    }

    private void tellOfCopies(List<Path> copies) {
        copies.forEach(copy -> notes().println(
                        Quoting.printable("xcheck: a file of the last run was edited, and is kept as " + copy)));
    }

    private void keepApart(String option, Path cases) {
        if (CaseFiles.reachOf(cases).stream().anyMatch(new OutFolder(out)::sharesCasesWith)) {
            throw new BadInputException("--out " + out + " and " + option + " " + cases
                    + " overlap, so a run would take its own findings for stored cases; name folders that are apart");
        }
    }

    /** Where to print notes that are not part of the result. */
    PrintWriter notes() {
        return command.commandLine().getErr();
    }

    /** Joins the runs in these folders, and reports one server's result or the matrix of several. */
    int report(Matrix matrix, List<Path> joined) {
        OutFolder folder = new OutFolder(out);
        if (joined.stream().anyMatch(folder::holds)) {
            throw new BadInputException("--out: " + out + " holds one of the reports to join; name another folder");
        }
        if (matrix.columns().size() == 1) {
            Optional<RunResult> earlier = readEarlier();
            tellOfCopies(folder.prepare(List.of()));
            RunResult run = matrix.columns().get(0).run();
            Optional<String> gap = matrix.unreported().stream().findFirst().map(Phrases::noReportIn);
            return conclude(run.cutShort().or(() -> gap).map(run::cutShortBy).orElse(run), earlier, done -> List.of());
        }
        if (since != null) {
            throw new BadInputException("--since compares one run with an earlier one, and these are "
                    + matrix.columns().size() + " runs");
        }
        tellOfCopies(folder.prepare(matrix));
        folder.write(matrix);
        console().print(matrix, folder);
        return matrix.verdict().exitCode();
    }

    private Console console() {
        return new Console(command.commandLine().getOut(), Ansi.AUTO.enabled());
    }

    private int conclude(RunResult run, Optional<RunResult> earlier, Function<RunResult, List<String>> keep) {
        OutFolder folder = new OutFolder(out);
        Console console = console();
        console.printFindings(run, folder);
        Optional<RunChanges> changes = earlier.map(before -> RunChanges.between(before, run));
        changes.ifPresent(console::print);
        RunResult concluded = run;
        try {
            folder.write(run, changes);
            console.printWritten(folder);
        } catch (BadInputException unwritable) {
            concluded = run.cutShortBy(String.valueOf(unwritable.getMessage()));
        }
        try {
            keep.apply(concluded).forEach(console::line);
        } catch (BadInputException unwritable) {
            // The report must not say PASS when the exit code will not.
            boolean written = concluded.equals(run);
            concluded = run.cutShortBy(String.valueOf(unwritable.getMessage()));
            if (written) {
                folder.write(concluded, changes);
            }
        }
        console.printVerdict(concluded);
        return concluded.verdict().exitCode();
    }
}

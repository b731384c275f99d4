package dev.xcheck.cli;

import dev.xcheck.campaign.Campaign;
import dev.xcheck.campaign.RunOptions;
import dev.xcheck.cases.Case;
import dev.xcheck.result.RunResult;
import dev.xcheck.result.Verdict;
import dev.xcheck.script.BadInputException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "shrink",
        description = "Minimise the first mismatch in a script or log, known or not. Exits 1 if there is one.",
        footerHeading = "%nExamples:%n",
        footer = {"  xcheck shrink monitor.log", "  xcheck shrink --target exec:src/redis-server - < issue.md"})
final class ShrinkCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "FILE",
            description =
                    "A transcript, commands, an issue, shell lines, a MONITOR log, an AOF or a case; - for standard input.")
    private Path file = Path.of("-");

    @Mixin
    private CheckOptions check = new CheckOptions();

    @Mixin
    private ScriptOptions scripts = new ScriptOptions();

    @Mixin
    private Reporting reporting = new Reporting();

    @Override
    public Integer call() {
        RunOptions options = check.forStoredScripts();
        if (Inputs.isFolderOfCases(file)) {
            throw new BadInputException(file + " is a folder; shrink takes one file, or an appendonlydir");
        }
        Inputs inputs = scripts.inputs(check, reporting.notes());
        Case pasted = reporting.read(file, inputs).get(0);
        return reporting.checkScripts(
                "shrink",
                check,
                run -> scripts.judge(run, inputs),
                (workers, listener) -> new Campaign(workers, options, listener).shrink(pasted),
                ShrinkCommand::hint);
    }

    /** The log may well come from another release than the one that was checked. */
    private static List<String> hint(RunResult run) {
        return run.verdict() == Verdict.PASS && run.findings().isEmpty()
                ? List.of("Nothing to shrink: " + run.server()
                        + " does as the model says. --target names another server.")
                : List.of();
    }
}

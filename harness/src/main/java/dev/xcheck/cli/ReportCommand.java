package dev.xcheck.cli;

import dev.xcheck.finding.Run;
import dev.xcheck.finding.Verdict;
import dev.xcheck.report.OutFolder;
import dev.xcheck.report.Phrases;
import dev.xcheck.report.Shards;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "report",
        description = "Join the shards of a run into one verdict. Needs no server.",
        footerHeading = "%nExamples:%n",
        footer = "  xcheck report reports/shard-*")
final class ReportCommand implements Callable<Integer> {
    @Parameters(paramLabel = "DIR", arity = "1..*", description = "The --out folder of each shard.")
    private List<Path> folders = new ArrayList<>();

    @Mixin
    private Reporting reporting = new Reporting();

    @Override
    public Integer call() {
        Map<Path, Run> runs = new LinkedHashMap<>();
        for (Path folder : folders) {
            // A shard that died leaves no report: that is no verdict, rather than bad usage.
            new OutFolder(folder)
                    .read()
                    .ifPresentOrElse(
                            run -> runs.put(folder, run),
                            () -> reporting.notes().println(Phrases.printable("xcheck: no report.json in " + folder)));
        }
        return runs.isEmpty() ? Verdict.NO_VERDICT.exitCode() : reporting.report(Shards.join(runs), runs.keySet());
    }
}

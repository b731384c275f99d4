package dev.xcheck.cli;

import dev.xcheck.model.reply.Quoting;
import dev.xcheck.report.Phrases;
import dev.xcheck.report.folder.OutFolder;
import dev.xcheck.report.matrix.Matrix;
import dev.xcheck.result.RunResult;
import dev.xcheck.result.Verdict;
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
        description =
                "Join runs: shards of one server into one verdict, several servers into a matrix. Needs no server.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  xcheck report reports/shard-*",
            "  xcheck report reports/today --since reports/yesterday",
            "  xcheck report reports/redis reports/valkey --out reports/matrix"
        })
final class ReportCommand implements Callable<Integer> {
    @Parameters(paramLabel = "DIR", arity = "1..*", description = "The --out folder of each run or shard.")
    private List<Path> folders = new ArrayList<>();

    @Mixin
    private Reporting reporting = new Reporting();

    @Override
    public Integer call() {
        Map<Path, RunResult> runs = new LinkedHashMap<>();
        List<Path> unreported = new ArrayList<>();
        for (Path folder : folders) {
            // A run that died leaves no report: that is no verdict, rather than bad usage.
            new OutFolder(folder).read().ifPresentOrElse(run -> runs.put(folder, run), () -> unreported.add(folder));
        }
        unreported.forEach(
                folder -> reporting.notes().println(Quoting.printable("xcheck: " + Phrases.noReportIn(folder))));
        return runs.isEmpty()
                ? Verdict.NO_VERDICT.exitCode()
                : reporting.report(Matrix.of(runs, unreported), List.copyOf(runs.keySet()));
    }
}

package dev.xcheck.cli;

import dev.xcheck.campaign.Campaign;
import dev.xcheck.campaign.RunOptions;
import dev.xcheck.cases.Case;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "replay",
        description = "Check stored cases and your own scripts.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  xcheck replay",
            "  xcheck replay --strict corpus/redis/defects",
            "  xcheck replay --target redis:8.8 - < transcript.txt",
            "  xcheck replay monitor.log --target redis:8.8 --against redis:8.2"
        })
final class ReplayCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "PATH",
            description = "Cases, folders of cases, pasted scripts, logs, an appendonlydir, or - for standard input."
                    + " Default: the bundled corpus, --corpus and --baseline.")
    private List<Path> paths = new ArrayList<>();

    @Mixin
    private CheckOptions check = new CheckOptions();

    @Mixin
    private ScriptOptions scripts = new ScriptOptions();

    @Mixin
    private Reporting reporting = new Reporting();

    @Override
    public Integer call() {
        RunOptions options = check.forStoredScripts();
        List<Case> named = new ArrayList<>();
        List<Case> inFolders = new ArrayList<>();
        Inputs inputs = scripts.inputs(check, reporting.notes());
        paths.forEach(path -> (Inputs.isFolderOfCases(path) ? inFolders : named).addAll(reporting.read(path, inputs)));
        return reporting.checkScripts(
                "replay",
                check,
                run -> scripts.judge(run, inputs),
                (workers, listener) -> {
                    Campaign campaign = new Campaign(workers, options, listener);
                    return paths.isEmpty() ? campaign.replayStored() : campaign.replay(named, inFolders);
                },
                run -> List.of());
    }
}

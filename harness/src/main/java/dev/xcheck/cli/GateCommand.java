package dev.xcheck.cli;

import dev.xcheck.campaign.BaselineUpdate;
import dev.xcheck.campaign.Budget;
import dev.xcheck.campaign.Campaign;
import dev.xcheck.campaign.RunOptions;
import dev.xcheck.cases.Baseline;
import dev.xcheck.cases.Waiver;
import dev.xcheck.result.RunResult;
import dev.xcheck.result.Shard;
import dev.xcheck.result.Verdict;
import dev.xcheck.script.BadInputException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "gate",
        description = "Replay the stored cases, then a fixed set of scripts: same inputs, same verdict.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  xcheck gate --target exec:src/redis-server",
            "  xcheck gate --target docker:my/server --baseline xcheck-baseline --update-baseline",
            "  xcheck gate --shard 0/4 --out reports/shard-0"
        })
final class GateCommand implements Callable<Integer> {
    private static final int MANY_CASES = 10;

    @Mixin
    private CheckOptions check = new CheckOptions();

    @Option(
            names = "--update-baseline",
            description = "Add this run's findings to --baseline, and remove its cases that now pass.")
    private boolean updateBaseline;

    @Option(
            names = "--keep-partial",
            description = "If the update is interrupted or cut short, save what its finished passes have found.")
    private boolean keepPartial;

    @Mixin
    private GenerateOptions generate = new GenerateOptions();

    @Mixin
    private Reporting reporting = new Reporting();

    @Override
    public Integer call() {
        Budget usual = Budget.GATE.withSeed(generate.seed().orElse(Budget.GATE.seed()));
        Budget budget = generate.scripts().map(usual::withScripts).orElse(usual);
        if (keepPartial && !updateBaseline) {
            throw new BadInputException("--keep-partial needs --update-baseline");
        }
        return updateBaseline ? update(budget) : gate(budget);
    }

    private int gate(Budget budget) {
        RunOptions options = check.toOptions(generate.scope(check.checks()), generate.shard());
        return reporting.check(
                "gate",
                check,
                (workers, listener) -> new Campaign(workers, options, listener).gate(budget),
                run -> List.of());
    }

    private int update(Budget budget) {
        Path folder =
                check.baseline().orElseThrow(() -> new BadInputException("--update-baseline needs --baseline DIR"));
        if (!generate.shard().equals(Shard.WHOLE)) {
            throw new BadInputException("--update-baseline needs the whole run; leave out --shard");
        }
        Baseline baseline = Baseline.openOrEmpty(folder);
        RunOptions options = check.withoutBaseline(generate.scope(check.checks()), Shard.WHOLE);
        return reporting.check(
                "gate",
                check,
                (workers, listener) -> BaselineUpdate.run(workers, options, budget, baseline, listener),
                run -> save(baseline, folder, run));
    }

    private List<String> save(Baseline baseline, Path folder, RunResult run) {
        boolean whole = run.verdict() == Verdict.PASS;
        if (!whole && !(keepPartial && baseline.hasChanged())) {
            return List.of("The baseline " + folder + " was left as it is."
                    + (baseline.hasChanged()
                            ? " With --keep-partial, the finished passes would have been saved."
                            : ""));
        }
        Baseline.Changes changes = baseline.save();
        String summary =
                "Baseline " + folder + ": " + changes.written() + " written, " + changes.removed() + " removed, "
                        + changes.total() + " in all." + (whole ? "" : " It is not complete: run the update again.");
        long waivable = run.findings().stream()
                .filter(finding ->
                        !finding.status().isUnexcused() && finding.deviation().isPresent())
                .count();
        return waivable < MANY_CASES
                ? List.of(summary)
                : List.of(
                        summary,
                        waivable + " of them are about wording, errors, forms and missing parts. A few lines in "
                                + folder.resolve(Waiver.FILE) + " can replace those.");
    }
}

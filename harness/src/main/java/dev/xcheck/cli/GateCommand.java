package dev.xcheck.cli;

import dev.xcheck.campaign.BaselineUpdate;
import dev.xcheck.campaign.Budget;
import dev.xcheck.campaign.Campaign;
import dev.xcheck.campaign.RunOptions;
import dev.xcheck.cases.Baseline;
import dev.xcheck.result.RunResult;
import dev.xcheck.result.Shard;
import dev.xcheck.result.Verdict;
import dev.xcheck.script.BadInputException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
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
    @Mixin
    private CheckOptions check = new CheckOptions();

    @Option(
            names = "--update-baseline",
            description = "Add this run's findings to --baseline, and remove its cases that now pass.")
    private boolean updateBaseline;

    @Mixin
    private GenerateOptions generate = new GenerateOptions();

    @Mixin
    private Reporting reporting = new Reporting();

    @Override
    public Integer call() {
        Budget budget = new Budget(
                generate.seed().orElse(Budget.GATE.seed()),
                generate.scripts().orElse(Budget.GATE.scripts()),
                Optional.empty());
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
                run -> List.of(save(baseline, folder, run)));
    }

    private static String save(Baseline baseline, Path folder, RunResult run) {
        if (run.verdict() != Verdict.PASS) {
            return "The baseline " + folder + " was left as it is.";
        }
        Baseline.Changes changes = baseline.save();
        return "Baseline " + folder + ": " + changes.written() + " written, " + changes.removed() + " removed, "
                + changes.total() + " in all.";
    }
}

package dev.xcheck.cli;

import dev.xcheck.campaign.Budget;
import dev.xcheck.campaign.Campaign;
import dev.xcheck.campaign.RunOptions;
import dev.xcheck.cases.Corpus;
import dev.xcheck.result.Bug;
import dev.xcheck.result.RunResult;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "fuzz",
        description = "Check random scripts, shrink what differs, and file new cases in --corpus.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  xcheck fuzz",
            "  xcheck fuzz --target exec:src/redis-server --time 10m",
            "  xcheck fuzz --strict --only XDELEX,XACKDEL --seed 7"
        })
final class FuzzCommand implements Callable<Integer> {
    private static final Duration USUAL_TIME = Duration.ofSeconds(30);

    @Option(
            names = "--time",
            paramLabel = "T",
            description = "How long, such as 90s or 10m. Default: 30s, unless --scripts is given.")
    private @Nullable Duration time;

    @Mixin
    private GenerateOptions generate = new GenerateOptions();

    @Mixin
    private CheckOptions check = new CheckOptions();

    @Mixin
    private Reporting reporting = new Reporting();

    @Override
    public Integer call() {
        Budget budget = new Budget(
                generate.seed().orElseGet(() -> ThreadLocalRandom.current().nextLong(1_000_000_000)),
                generate.scripts().orElse(Long.MAX_VALUE),
                Optional.ofNullable(time == null && generate.scripts().isEmpty() ? USUAL_TIME : time));
        RunOptions options = check.toOptions(generate.scope(check.checks()), generate.shard());
        return reporting.check(
                "fuzz, seed " + budget.seed(),
                check,
                (workers, listener) -> new Campaign(workers, options, listener).fuzz(budget),
                this::fileNewCases);
    }

    private List<String> fileNewCases(RunResult run) {
        return run.bugs().stream()
                .map(Bug::simplest)
                .filter(finding -> finding.status().isUnexcused())
                .flatMap(finding -> Corpus.file(check.corpus(), finding.asCase()).stream())
                .map(file -> "Filed " + file)
                .toList();
    }
}

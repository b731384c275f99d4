package dev.xcheck.campaign;

import dev.xcheck.check.Severity;
import dev.xcheck.corpus.Corpus;
import dev.xcheck.corpus.Expectation;
import dev.xcheck.finding.Bug;
import dev.xcheck.finding.Case;
import dev.xcheck.finding.Finding;
import dev.xcheck.finding.RunListener;
import dev.xcheck.finding.RunResult;
import dev.xcheck.finding.Shard;
import dev.xcheck.target.Target;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Short ways for tests to run a campaign. */
public final class Runs {
    public static final Budget SMALL = new Budget(1, 250, Optional.empty());

    private static final List<Case> BUNDLED = Corpus.bundled();

    private Runs() {}

    public static RunOptions options() {
        return options(2, Shard.WHOLE, false);
    }

    public static RunOptions options(int jobs, Shard shard, boolean strict) {
        return new RunOptions(
                CheckScope.EVERYTHING,
                new Expectation(strict, Optional.empty(), BUNDLED),
                jobs,
                shard,
                Severity.WORDING);
    }

    public static RunResult on(Target target, RunOptions options, Function<Campaign, RunResult> run) {
        try (Workers workers = new Workers(target, options.jobs())) {
            return run.apply(new Campaign(workers, options, RunListener.SILENT));
        }
    }

    public static RunResult gate(Target target, RunOptions options) {
        return on(target, options, campaign -> campaign.gate(SMALL));
    }

    /** The finding that stands for each bug of this status. */
    public static List<Finding> leads(RunResult run, Finding.Status status) {
        return run.bugs().stream()
                .map(Bug::simplest)
                .filter(simplest -> simplest.status() == status)
                .toList();
    }
}

package dev.xcheck.campaign;

import dev.xcheck.cases.Case;
import dev.xcheck.cases.Corpus;
import dev.xcheck.cases.Expectation;
import dev.xcheck.check.Severity;
import dev.xcheck.oracle.CheckScope;
import dev.xcheck.result.Bug;
import dev.xcheck.result.Finding;
import dev.xcheck.result.RunListener;
import dev.xcheck.result.RunResult;
import dev.xcheck.result.Shard;
import dev.xcheck.target.Target;
import dev.xcheck.target.Workers;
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

    public static RunOptions options(CheckScope scope) {
        return new RunOptions(
                scope, new Expectation(false, Optional.empty(), BUNDLED), 2, Shard.WHOLE, Severity.WORDING);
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
    public static List<Finding> bugs(RunResult run, Finding.Status status) {
        return run.bugs().stream()
                .map(Bug::simplest)
                .filter(simplest -> simplest.status() == status)
                .toList();
    }
}

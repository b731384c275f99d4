package dev.xcheck.planted;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.campaign.Budget;
import dev.xcheck.campaign.Campaign;
import dev.xcheck.campaign.RunOptions;
import dev.xcheck.campaign.Runs;
import dev.xcheck.report.folder.OutFolder;
import dev.xcheck.result.Finding;
import dev.xcheck.result.RunListener;
import dev.xcheck.result.RunResult;
import dev.xcheck.result.RunStats;
import dev.xcheck.result.Verdict;
import dev.xcheck.target.Target;
import dev.xcheck.target.Workers;
import java.nio.file.Path;
import java.util.List;

/** Runs the gate with the bundled corpus, and asserts its verdict. */
public final class Gates {
    private Gates() {}

    static void assertPasses(Target target, Budget budget) {
        RunResult run = untilNewFinding(target, Runs.options(), budget);

        assertThat(run.verdict()).as(() -> describe(run)).isEqualTo(Verdict.PASS);
    }

    /** Also writes the reports, since a finding that cannot be written reaches nobody. */
    static RunResult assertFails(Target target, RunOptions options, Budget budget, Path out) {
        RunResult run = untilNewFinding(target, options, budget);

        assertThat(run.cutShort().orElse("")).doesNotContain("internal error");
        assertThat(run.verdict()).as(() -> describe(run)).isEqualTo(Verdict.FAIL);
        new OutFolder(out).write(run);
        assertThat(new OutFolder(out).read().map(RunResult::verdict)).contains(Verdict.FAIL);
        return run;
    }

    /** The rest of the budget cannot undo a failure, and hundreds of whole gates would take an hour. */
    public static RunResult untilNewFinding(Target target, RunOptions options, Budget budget) {
        try (Workers workers = new Workers(target, options.jobs())) {
            RunListener stopper = new RunListener() {
                @Override
                public void progressed(double seconds, RunStats stats, List<Finding> findings) {
                    if (findings.stream().anyMatch(finding -> finding.status().isUnexcused())) {
                        workers.stop("there is a new finding");
                    }
                }
            };
            return new Campaign(workers, options, stopper).gate(budget);
        }
    }

    private static String describe(RunResult run) {
        List<String> findings = run.findings().stream()
                .map(finding -> finding.status() + " " + finding.id())
                .distinct()
                .toList();
        return "the verdict on " + findings
                + run.cutShort().map(reason -> ", cut short: " + reason).orElse("");
    }
}

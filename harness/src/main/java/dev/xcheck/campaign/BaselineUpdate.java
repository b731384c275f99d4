package dev.xcheck.campaign;

import dev.xcheck.cases.Baseline;
import dev.xcheck.cases.BaselineLock;
import dev.xcheck.cases.Case;
import dev.xcheck.result.Finding;
import dev.xcheck.result.RunListener;
import dev.xcheck.result.RunMode;
import dev.xcheck.result.RunResult;
import dev.xcheck.target.Workers;
import dev.xcheck.triage.TriagePolicy;
import java.util.List;
import java.util.TreeSet;

/** Accepts a gate's findings, and repeats it until it passes: past an accepted bug, scripts can find others. */
public final class BaselineUpdate {
    private static final int MOST_PASSES = 12;

    private BaselineUpdate() {}

    /** Updates the baseline in memory, and returns the result of the last gate. The caller saves it if that passed. */
    public static RunResult run(
            Workers workers, RunOptions options, Budget budget, Baseline baseline, RunListener listener) {
        for (int pass = 1; ; pass++) {
            // An update accepts the loss of a check as it accepts a bug, so the old lock is not enforced.
            BaselineLock onlyFixes = new BaselineLock(baseline.lock().passed(), new TreeSet<>());
            Campaign campaign = new Campaign(
                    workers, options.withBaseline(baseline).withBaseline(baseline.cases(), onlyFixes), listener, true);
            boolean portable = !campaign.oracle().fidelity().isRedisDerived();
            CampaignRun gate = campaign.start(RunMode.GATE, budget);
            RunResult run = Gate.run(gate, TriagePolicy.EXHAUSTIVE);
            List<Finding> unaccepted = run.findings().stream()
                    .filter(finding -> finding.status() == Finding.Status.NEW
                            || (portable && finding.status() == Finding.Status.FLAKY))
                    .sorted(Finding.SIMPLEST_FIRST.reversed())
                    .toList();
            if (pass == MOST_PASSES && !unaccepted.isEmpty()) {
                return run.cutShortBy(
                        "pass " + pass + " still found something new: the server does not answer alike twice");
            }
            if (run.cutShort().isPresent()) {
                return run;
            }
            gate.cases().needless().forEach(baseline::remove);
            unaccepted.forEach(finding -> baseline.accept(
                    finding.status() == Finding.Status.NEW
                            ? finding.asCase()
                            : finding.asCase().with(Case.Header.FLAKY, "yes")));
            if (unaccepted.isEmpty()) {
                baseline.setLock(BaselineLocking.after(
                        run, campaign.oracle(), options.expectation().corpus(), baseline.lock()));
                return run;
            }
        }
    }
}

package dev.xcheck.junit;

import dev.xcheck.campaign.Budget;
import dev.xcheck.campaign.Campaign;
import dev.xcheck.campaign.RunOptions;
import dev.xcheck.cases.Case;
import dev.xcheck.cases.Corpus;
import dev.xcheck.check.Suppressions;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Release;
import dev.xcheck.report.FindingText;
import dev.xcheck.report.Phrases;
import dev.xcheck.result.Bug;
import dev.xcheck.result.Finding;
import dev.xcheck.result.RunListener;
import dev.xcheck.result.RunMode;
import dev.xcheck.result.RunResult;
import dev.xcheck.result.Verdict;
import dev.xcheck.script.Script;
import dev.xcheck.target.Target;
import dev.xcheck.target.Workers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.opentest4j.TestAbortedException;

/** A server that is up and has been probed. Close it when the tests are done. */
public final class StartedServer implements AutoCloseable {
    private final Workers workers;
    private final Campaign campaign;
    private final Optional<Path> corpus;

    StartedServer(Target target, RunOptions options, Optional<Path> corpus) {
        this.workers = new Workers(target, options.jobs());
        try {
            this.campaign = new Campaign(workers, options, RunListener.SILENT);
        } catch (RuntimeException e) {
            workers.close();
            throw e;
        }
        this.corpus = corpus;
    }

    /** What the probes saw the server do, for {@link Scripts#arbitrary(Profile)}. */
    public Profile profile() {
        return campaign.oracle().target().profile();
    }

    Release release() {
        return workers.target().server().release();
    }

    Optional<Script> adapt(Script script) {
        return workers.adapt(script, new Suppressions());
    }

    synchronized void assertPasses(Case stored) {
        assertPassed(replay(stored));
    }

    synchronized void assertPassesGate(Budget budget) {
        assertPassed(campaign.gate(budget));
    }

    /** The failure message, if the script shows a new finding. Its minimal script is filed in the corpus. */
    synchronized Optional<String> complaintAbout(Script script) {
        RunResult run = replay(Case.of("script", script));
        corpus.ifPresent(folder -> failing(run).forEach(finding -> Corpus.file(folder, finding.asCase())));
        return complaint(run);
    }

    private RunResult replay(Case stored) {
        RunResult run = campaign.replayAlone(stored);
        if (run.stats().scripts() == 0 && run.cutShort().isEmpty()) {
            throw new TestAbortedException(String.join("; ", run.untested()));
        }
        return run;
    }

    private static void assertPassed(RunResult run) {
        complaint(run).ifPresent(complaint -> {
            throw new AssertionError(complaint);
        });
    }

    private static Optional<String> complaint(RunResult run) {
        List<String> lines = new ArrayList<>(List.of(Phrases.verdictLine(run)));
        for (Finding finding : failing(run)) {
            lines.addAll(List.of("", finding.id() + ": " + finding.title()));
            lines.addAll(FindingText.of(finding));
        }
        // An accepted bug may end one script at its first step, so only a whole gate fails for checking too little.
        boolean passed = run.terms().mode() == RunMode.GATE
                ? run.verdict() == Verdict.PASS
                : run.verdict() != Verdict.FAIL && run.cutShort().isEmpty();
        return passed ? Optional.empty() : Optional.of(String.join("\n", lines));
    }

    private static List<Finding> failing(RunResult run) {
        return run.bugs().stream().map(Bug::simplest).filter(run::failsOn).toList();
    }

    @Override
    public void close() {
        workers.close();
    }
}

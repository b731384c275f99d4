package dev.xcheck.campaign;

import dev.xcheck.cases.Baseline;
import dev.xcheck.cases.BaselineLock;
import dev.xcheck.cases.Case;
import dev.xcheck.cases.CaseWriter;
import dev.xcheck.cases.Expectation;
import dev.xcheck.check.Severity;
import dev.xcheck.oracle.CheckScope;
import dev.xcheck.result.Shard;
import java.util.List;
import java.util.TreeSet;

/** How to check a server. */
public record RunOptions(CheckScope scope, Expectation expectation, int jobs, Shard shard, Severity failOn) {

    /** One for each core. A worker can keep two busy, but not while it waits for a replica or a blocked reader. */
    public static int defaultJobs() {
        return Math.min(Runtime.getRuntime().availableProcessors(), 8);
    }

    public RunOptions withBaseline(Baseline baseline) {
        return with(expectation.withBaseline(baseline.cases(), baseline.waivers(), baseline.lock()));
    }

    public RunOptions withBaseline(List<Case> accepted, BaselineLock lock) {
        return with(expectation.withBaseline(accepted, expectation.waivers(), lock));
    }

    private RunOptions with(Expectation changed) {
        return new RunOptions(scope, changed, jobs, shard, failOn);
    }

    /** The options on which the shards of one run must agree. */
    String describe() {
        return "checks=" + new TreeSet<>(scope.checks()) + " only=" + new TreeSet<>(scope.only()) + " skip="
                + new TreeSet<>(scope.skip()) + " protocols=" + new TreeSet<>(scope.protocols()) + " strict="
                + expectation.strict() + " baseline=" + digest(expectation.baseline())
                + (expectation.waivers().isEmpty() ? "" : " accept=" + expectation.waivers())
                + (expectation.lock().equals(BaselineLock.NONE)
                        ? ""
                        : " lock="
                                + Integer.toHexString(
                                        expectation.lock().toString().hashCode()));
    }

    static String digest(List<Case> cases) {
        return Integer.toHexString(
                cases.stream().map(CaseWriter::write).toList().hashCode());
    }
}

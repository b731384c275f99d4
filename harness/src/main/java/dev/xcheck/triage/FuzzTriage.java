package dev.xcheck.triage;

import dev.xcheck.cases.Case;
import dev.xcheck.oracle.Failure;
import java.util.function.BooleanSupplier;

/** The triage policy of fuzz: shrinks ever fewer failures of a group, within a share of the run's time. */
public final class FuzzTriage implements TriagePolicy {

    /** After triage has used this share of the run, it stops on groups that already have a new finding. */
    private static final double TRIAGE_SHARE = 0.25;

    /** How many to shrink of a group whose runs are slow: a crash costs a restart, and a final check nearly as much. */
    private static final int COSTLY_SAMPLES = 3;

    private static final int FIRST_SAMPLES = 6;

    private final Triage triage;
    private final BooleanSupplier outOfTime;
    private double triageSeconds;
    private volatile double otherSeconds;

    public FuzzTriage(Triage triage, BooleanSupplier outOfTime) {
        this.triage = triage;
        this.outOfTime = outOfTime;
    }

    /** Does work that counts towards triage's share of the run. */
    public void timed(Runnable work) {
        otherSeconds = triage.recorder().seconds() - triageSeconds;
        work.run();
        triageSeconds = triage.recorder().seconds() - otherSeconds;
    }

    @Override
    public boolean shrinksAnother(Failure failure, FailureGroup group) {
        boolean costly = failure.isFault() || failure.signature().command().isEmpty();
        return !outOfTime.getAsBoolean()
                && !ShrinkingCost.isSlow(failure.script())
                && !failure.script().needsCluster()
                && otherSeconds >= (1 - TRIAGE_SHARE) * triage.recorder().seconds()
                && group.shrunk < (costly ? COSTLY_SAMPLES : FIRST_SAMPLES + Math.sqrt(group.seen) - 1);
    }

    @Override
    public boolean isFound(Failure failure) {
        return triage.knownIssues().naming(failure).map(Case::id).anyMatch(triage.recorder()::hasFoundNew);
    }

    /**
     * A corrupted server fails in many ways, all slow to shrink, so those are one group. Two triggers can share a
     * signature.
     */
    @Override
    public String groupOf(Failure failure) {
        return triage.knownIssues()
                .corruptionIn(failure)
                .filter(stored -> failure.cause().isEmpty() && triage.oracle().isOfRelease(stored))
                .map(Case::id)
                .orElseGet(() -> Fingerprint.dedupKey(failure)
                        + triage.knownIssues().naming(failure).map(Case::id).toList());
    }

    @Override
    public void shrunk(Failure minimum, FailureGroup group) {
        triage.avoidance().consider(minimum, group.seen);
    }
}

package dev.xcheck.triage;

import dev.xcheck.check.CheckKind;
import dev.xcheck.oracle.Failure;
import dev.xcheck.script.Repeats;
import dev.xcheck.script.Script;
import dev.xcheck.script.StateQueries;
import java.util.List;

/**
 * What the runs of one shrink have cost, which ends a shrink that would take minutes. The costs are nominal, so that
 * load does not change the result.
 */
final class ShrinkingCost {
    /** Each run that hangs costs a whole timeout, and one that breaks a cluster costs as much to form another. */
    private static final int MOST_HANGS = 10;

    private static final int BUDGET_MILLIS = 60_000;

    private static final int STEPS_MIGRATED_A_MILLISECOND = 2;
    private static final int REPEATS_A_MILLISECOND = 6;

    private static final int SLOW_MILLIS = 1_000;

    private long spentMillis;
    private int hangs;

    /** Whether a run takes a hundred times as long as that of a usual script. */
    static boolean isSlow(Script script) {
        return StateQueries.areCut(script) || script.waitMillis() >= SLOW_MILLIS;
    }

    void add(Script script, List<Failure> shown) {
        int steps = script.steps().size();
        spentMillis += script.waitMillis()
                + (script.needsCluster()
                        ? steps / STEPS_MIGRATED_A_MILLISECOND
                        : (steps - Repeats.folded(script.steps()).size()) / REPEATS_A_MILLISECOND);
        for (Failure failure : shown) {
            hangs += failure.check() == CheckKind.HANG || (failure.isFault() && script.needsCluster()) ? 1 : 0;
        }
    }

    boolean isTooHigh() {
        return hangs >= MOST_HANGS || spentMillis >= BUDGET_MILLIS;
    }
}

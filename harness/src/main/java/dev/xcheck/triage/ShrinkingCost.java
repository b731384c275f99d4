package dev.xcheck.triage;

import dev.xcheck.check.CheckKind;
import dev.xcheck.oracle.Failure;
import dev.xcheck.script.Repeats;
import dev.xcheck.script.Script;
import dev.xcheck.script.StateQueries;
import dev.xcheck.script.Step;
import java.util.List;

/**
 * What the runs of one shrink have cost, which ends a shrink that would take minutes. The costs are nominal, so that
 * load does not change the result.
 */
final class ShrinkingCost {
    /** Each run that hangs costs a whole timeout, and one that breaks a cluster costs as much to form another. */
    private static final int MOST_HANGS = 10;

    private static final int LEAST_BUDGET_MILLIS = 8_000;

    /** With more keys than this, a script's parts are most likely independent. */
    static final int FEW_KEYS = 16;

    /** A script in which many keys share the waits gets so many runs of its own length, to find the key that matters. */
    private static final int LEAST_RUNS = 30;

    private static final int STEPS_MIGRATED_A_MILLISECOND = 3;
    private static final int REPEATS_A_MILLISECOND = 40;

    /** A shorter wait only lets the clock tick. */
    private static final int SHORTEST_COUNTED_WAIT_MILLIS = 3;

    /** Bounds the budget of a script that waits for minutes. */
    private static final int MOST_BUDGET_MILLIS = 36_000;

    private static final int SLOW_MILLIS = 1_000;

    private final long budgetMillis;
    private long spentMillis;
    private int hangs;

    ShrinkingCost(Script failing) {
        long wanted = failing.keys().size() > FEW_KEYS ? LEAST_RUNS * waits(failing) : 0;
        budgetMillis = Math.min(MOST_BUDGET_MILLIS, Math.max(LEAST_BUDGET_MILLIS, wanted));
    }

    /** Whether a run takes a hundred times as long as that of a usual script. */
    static boolean isSlow(Script script) {
        return StateQueries.areCut(script) || waits(script) >= SLOW_MILLIS;
    }

    void add(Script script, List<Failure> shown) {
        int steps = script.steps().size();
        spentMillis += waits(script)
                + (script.needsCluster() ? steps / STEPS_MIGRATED_A_MILLISECOND : 0)
                + (steps - Repeats.folded(script.steps()).size()) / REPEATS_A_MILLISECOND;
        for (Failure failure : shown) {
            hangs += failure.check() == CheckKind.HANG || (failure.isFault() && script.needsCluster()) ? 1 : 0;
        }
    }

    boolean isTooHigh() {
        return hangs >= MOST_HANGS || spentMillis >= budgetMillis;
    }

    private static long waits(Script script) {
        return script.steps().stream()
                .mapToLong(step -> step instanceof Step.Wait wait && wait.millis() >= SHORTEST_COUNTED_WAIT_MILLIS
                        ? wait.millis()
                        : 0)
                .sum();
    }
}

package dev.xcheck.oracle;

import dev.xcheck.check.Mismatch;
import dev.xcheck.check.Suppression;
import dev.xcheck.check.TriggerHit;
import dev.xcheck.model.coverage.Mark;
import dev.xcheck.model.profile.Trigger;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The result of all checks on one trace.
 *
 * @param mismatches in the order of their steps
 * @param tolerated the differences that are not among those
 * @param steps how many steps were compared
 * @param derailed whether model and server diverged too far to go on after the last of those
 * @param skipped those of the steps that were not compared
 *
 */
public record CheckResult(
        List<Mismatch> mismatches,
        List<Suppression> tolerated,
        int steps,
        boolean comparedState,
        boolean derailed,
        Set<Integer> skipped,
        List<TriggerHit> triggered,
        Map<Mark, Integer> marks,
        Set<String> notices) {
    /** This result cut to its first steps, with further differences tolerated. */
    public CheckResult upTo(int most, List<Suppression> more) {
        List<Suppression> all = Stream.concat(tolerated.stream(), more.stream()).toList();
        return new CheckResult(
                mismatches, all, Math.min(steps, most), comparedState, derailed, skipped, triggered, marks, notices);
    }

    /** The triggers that can have caused the mismatch. */
    public Set<Trigger> triggersOf(Mismatch mismatch) {
        return TriggerHit.causing(mismatch, triggered);
    }
}

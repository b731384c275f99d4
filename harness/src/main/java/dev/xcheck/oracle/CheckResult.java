package dev.xcheck.oracle;

import static java.util.stream.Collectors.toSet;

import dev.xcheck.check.Mismatch;
import dev.xcheck.check.Suppression;
import dev.xcheck.model.coverage.Mark;
import dev.xcheck.model.profile.Trigger;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What the checks made of a trace.
 *
 * @param mismatches in the order of their steps
 * @param tolerated the differences that are not among those
 * @param steps how many steps were compared
 * @param derailed whether model and server parted for good at the last of those
 * @param triggered the step at which each trigger was set off
 * @param notices what a release that is newer than the model has added
 */
public record CheckResult(
        List<Mismatch> mismatches,
        List<Suppression> tolerated,
        int steps,
        boolean derailed,
        boolean comparedState,
        Map<Trigger, Integer> triggered,
        Map<Mark, Integer> marks,
        Set<String> notices) {

    /** As if no more than so many steps had been compared, and with further differences tolerated. */
    public CheckResult upTo(int most, List<Suppression> more) {
        List<Suppression> all = Stream.concat(tolerated.stream(), more.stream()).toList();
        return new CheckResult(
                mismatches, all, Math.min(steps, most), derailed, comparedState, triggered, marks, notices);
    }

    /** The triggers that had been set off by this step. */
    public Set<Trigger> triggersAt(int step) {
        return triggered.keySet().stream()
                .filter(trigger -> triggered.getOrDefault(trigger, Integer.MAX_VALUE) <= step)
                .collect(toSet());
    }
}

package dev.xcheck.oracle;

import static java.util.stream.Collectors.toSet;

import dev.xcheck.check.Mismatch;
import dev.xcheck.check.Suppression;
import dev.xcheck.check.model.ModelChecker;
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
 * @param byModel how the comparison with the model went
 */
public record CheckResult(
        List<Mismatch> mismatches,
        List<Suppression> tolerated,
        int steps,
        boolean comparedState,
        ModelChecker.Result byModel) {

    /** This result cut to its first steps, with further differences tolerated. */
    public CheckResult upTo(int most, List<Suppression> more) {
        List<Suppression> all = Stream.concat(tolerated.stream(), more.stream()).toList();
        return new CheckResult(mismatches, all, Math.min(steps, most), comparedState, byModel);
    }

    /** The triggers that had been set off by this step. */
    public Set<Trigger> triggersAt(int step) {
        return byModel.triggered().entrySet().stream()
                .filter(trigger -> trigger.getValue() <= step)
                .map(Map.Entry::getKey)
                .collect(toSet());
    }
}

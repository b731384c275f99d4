package dev.xcheck.check;

import dev.xcheck.finding.Mismatch;
import dev.xcheck.model.state.Mark;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What the checks made of a trace.
 *
 * @param mismatches in the order of their steps
 * @param steps how many steps were compared before the script ended or was derailed
 * @param notices what a release that is newer than the model has added
 */
public record Judgement(
        List<Mismatch> mismatches, int steps, boolean comparedState, Map<Mark, Integer> marks, Set<String> notices) {
    /** As if no more than so many steps had been compared. */
    public Judgement upTo(int most) {
        return new Judgement(mismatches, Math.min(steps, most), comparedState, marks, notices);
    }
}

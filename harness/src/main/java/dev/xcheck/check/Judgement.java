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
    public static final Judgement NONE = new Judgement(List.of(), 0, false, Map.of(), Set.of());
}

package dev.xcheck.check.model;

import dev.xcheck.check.LocatedDifference;
import dev.xcheck.check.Tolerance;
import dev.xcheck.check.UnconfirmedDifferences;
import dev.xcheck.model.call.Outcome;
import dev.xcheck.model.coverage.Mark;
import dev.xcheck.model.profile.UnconfirmedRule;
import dev.xcheck.script.ModelRunner;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * One step, played on the model in one {@link Interleaving} and compared with the server's replies.
 *
 * @param after the model after the step
 * @param marks those of the step and of its dumps
 * @param waitsAgree whether the same clients were blocked and woken, with the same replies
 * @param inReply differences in the step's own reply
 * @param inState differences in the dumps after it
 * @param tolerated the reason for each difference that is in neither list
 */
record StepAttempt(
        ModelRunner after,
        Interleaving interleaving,
        Outcome outcome,
        Set<Mark> marks,
        boolean waitsAgree,
        List<LocatedDifference> inReply,
        List<LocatedDifference> inState,
        List<Tolerance> tolerated) {
    /** The same step as if the server had refused it, which leaves the model as it was before. */
    StepAttempt undone(ModelRunner before, List<Tolerance> toleratedThen) {
        return new StepAttempt(before, interleaving, outcome, marks, waitsAgree, inReply, List.of(), toleratedThen);
    }

    /** This attempt, less the differences that would follow from the rule being wrong. */
    StepAttempt excusing(UnconfirmedRule rule) {
        Predicate<LocatedDifference> stays = located -> !UnconfirmedDifferences.covers(rule, located.difference());
        return new StepAttempt(
                after,
                interleaving,
                outcome,
                marks,
                waitsAgree || rule.reach() == UnconfirmedRule.Reach.ANYTHING,
                inReply.stream().filter(stays).toList(),
                inState.stream().filter(stays).toList(),
                tolerated);
    }

    /** How much the server differs from this attempt; 0 if it matches exactly. */
    int distance() {
        return (waitsAgree ? 0 : 1) + inReply.size() + inState.size();
    }

    StepAttempt orCloser(StepAttempt other) {
        return other.distance() < distance() ? other : this;
    }
}

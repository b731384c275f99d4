package dev.xcheck.check.model;

import dev.xcheck.check.ExactFidelity;
import dev.xcheck.check.Mismatch;
import dev.xcheck.check.Suppressions;
import dev.xcheck.check.Tolerance;
import dev.xcheck.check.TriggerHit;
import dev.xcheck.check.effects.SideEffectChecker;
import dev.xcheck.model.Model;
import dev.xcheck.model.Timer;
import dev.xcheck.model.call.Outcome;
import dev.xcheck.model.coverage.Mark;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.ModelRunner;
import dev.xcheck.script.RoundTrip;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The reply, state and blocking checks: plays a trace's steps on a fresh model, using the server's clock readings. */
public final class ModelChecker {
    private final Trace trace;
    private final LateTimerChecker waits = new LateTimerChecker();
    private final ExactFidelity fidelity;
    private final StepComparison comparison;
    private final List<Mismatch> mismatches = new ArrayList<>();
    private final Map<Mark, Integer> marks = new EnumMap<>(Mark.class);
    private final TriggerLog triggers;
    private final ExpectedCopies copies;
    private final SideEffectChecker effects;
    private final Suppressions log = new Suppressions();
    private final InterleavingSearch search;

    private ModelChecker(Trace trace, Profile profile, ExactFidelity fidelity, List<Bytes> hashOrder) {
        this.triggers = new TriggerLog(trace.script());
        this.copies = new ExpectedCopies(trace, profile);
        this.fidelity = fidelity;
        this.comparison = new StepComparison(trace.script(), fidelity);
        this.trace = trace;
        this.search = new InterleavingSearch(trace, profile, comparison, copies, fidelity.clockRunsOn(), hashOrder);
        this.effects = new SideEffectChecker(trace, profile, fidelity, log, comparison.notices());
    }

    /**
     * How far the comparison went.
     *
     * @param derailed whether model and server diverged too far to go on after the last compared step
     * @param skipped those of the steps that were not compared
     */
    public record Result(
            List<Mismatch> mismatches,
            int steps,
            Set<Integer> skipped,
            boolean derailed,
            ExpectedCopies copies,
            List<TriggerHit> triggered,
            Map<Mark, Integer> marks,
            Set<String> notices) {
        private boolean isCloserThan(Result other) {
            return steps == other.steps ? mismatches.size() < other.mismatches.size() : steps > other.steps;
        }
    }

    public static Result check(Trace trace, Profile profile, ExactFidelity fidelity, Suppressions log) {
        ModelChecker best = new ModelChecker(trace, profile, fidelity, List.of());
        Result result = best.followAll();
        Iterator<List<Bytes>> orders = result.mismatches().isEmpty()
                ? Collections.emptyIterator()
                : KeyHashOrders.assumable(trace.script().first(result.steps())).iterator();
        while (!result.mismatches().isEmpty() && orders.hasNext()) {
            ModelChecker checker = new ModelChecker(trace, profile, fidelity, orders.next());
            Result other = checker.followAll();
            if (other.isCloserThan(result)) {
                best = checker;
                result = other;
            }
        }
        best.log.all().forEach(log::add);
        return result;
    }

    private Result followAll() {
        int steps = 0;
        boolean onCourse = true;
        while (onCourse && steps < trace.exchanges().size()) {
            if (timerMayActInCopy(steps)) {
                log.tolerate(Tolerance.TIMER_IN_COPY, trace.script(), steps);
                playUnchecked(steps);
                onCourse = false;
            } else {
                onCourse = follow(steps++);
            }
        }
        if (onCourse && steps > 0) {
            mismatches.addAll(effects.finish(steps - 1, model()));
            mismatches.addAll(waits.overdue(steps - 1, trace.exchanges().get(steps - 1), model()));
        }
        if (onCourse) {
            playUnchecked(steps);
            triggers.atEnd(trace, copies);
        }
        return new Result(mismatches, steps, Set.of(), !onCourse, copies, triggers.hits(), marks, comparison.notices());
    }

    /** A restore or a takeover takes several commands, and nothing shows between which of them a timer has acted. */
    private boolean timerMayActInCopy(int index) {
        Step step = trace.script().steps().get(index);
        long end = trace.exchanges().get(index).clock().latest();
        Timer timer = model().timer();
        return step instanceof Step.Restore restore
                ? timer.expired(end).stream().anyMatch(key -> key.name().equals(restore.key()))
                : step instanceof Step.Takeover && timer.hasWorkBy(end);
    }

    /**
     * Plays the steps that ran but cannot be compared, up to any that broke the server, to see which triggers they set
     * off.
     */
    private void playUnchecked(int first) {
        List<Trace.Exchange> answered = trace.exchanges();
        int last = Math.max(
                answered.size() - 1, trace.fault().map(Trace.Fault::step).orElse(-1));
        for (int index = first; index <= last; index++) {
            long now = answered.isEmpty()
                    ? 0
                    : answered.get(Math.min(index, answered.size() - 1)).clock().latest();
            search.runner().play(trace.script().steps().get(index), () -> now);
            triggers.afterStep(model(), index);
        }
        trace.fault().ifPresent(this::noteTriggersOfCopy);
    }

    private void noteTriggersOfCopy(Trace.Fault fault) {
        List<Step> steps = trace.script().steps();
        if (fault.roundTrip().isPresent()) {
            Set<Bytes> loaded = steps.get(fault.step()) instanceof Step.Restore restore
                            && fault.roundTrip().get() == RoundTrip.RESTORE
                    ? Set.of(restore.key())
                    : trace.script().keys();
            Model source = fault.roundTrip().get() == RoundTrip.REWRITE ? copies.beforeRewrite() : model();
            triggers.atCopy(source, loaded, fault.step());
        }
    }

    /** Checks one step, and says whether the next can be checked too. */
    private boolean follow(int index) {
        Step step = trace.script().steps().get(index);
        Trace.Exchange exchange = trace.exchanges().get(index);
        comparison.before(step, exchange.clock());
        copies.before(index, model());
        List<Integer> timedOut = waits.timedOut(exchange);
        StepAttempt attempt = search.closest(timedOut);
        if (comparison.doubtsWatch(attempt)) {
            log.tolerate(Tolerance.UNCONFIRMED_RULE, trace.script(), index);
            attempt = search.closestWithWatchReversed(timedOut);
        }
        if (attempt.distance() > 0 && copies.takingOver(index).isPresent()) {
            // Whether the copy is wrong, or only better than predicted, is for the check of that copy to say.
            log.tolerate(Tolerance.UNPREDICTED_TAKEOVER, trace.script(), index);
            return false;
        }
        // Side effects follow from the reply and the state, so they are compared only while those agree.
        if (attempt.distance() == 0
                && mismatches.stream()
                        .allMatch(earlier -> earlier.isOfReplyShape()
                                || earlier.signature().check().isOfSideEffect())) {
            mismatches.addAll(effects.follow(
                    index, () -> search.before().model(), attempt.after().model(), attempt.outcome()));
        } else {
            effects.skip(index);
        }
        Optional<StepAttempt> leftOut = asRefused(step, exchange, attempt);
        attempt = leftOut.orElse(attempt);
        if (leftOut.isPresent()) {
            search.skip(attempt);
        } else {
            search.accept(attempt);
        }
        attempt.marks().forEach(mark -> marks.merge(mark, 1, Integer::sum));
        attempt.tolerated().forEach(tolerance -> log.tolerate(tolerance, trace.script(), index));
        triggers.afterStep(model(), index);
        copies.after(index, model(), leftOut.isPresent() ? Outcome.NONE : attempt.outcome());
        if (attempt.distance() > 0) {
            if (acceptsNewOption(step, attempt, exchange)) {
                log.tolerate(Tolerance.NEWER_RELEASE, trace.script(), index);
                return false;
            }

            StepAttempt confirmed = comparison.confirmedPart(attempt);
            if (confirmed.distance() < attempt.distance()) {
                log.tolerate(Tolerance.UNCONFIRMED_RULE, trace.script(), index);
            }
            mismatches.addAll(new MismatchBuilder(index, step, exchange, confirmed).all());
        }
        if (!comparison.goOnAfter(index, step, attempt)) {
            return false;
        }
        List<Mismatch> overdue = waits.follow(
                index,
                step,
                exchange,
                model(),
                attempt.outcome(),
                attempt.interleaving().now());
        mismatches.addAll(overdue);
        return overdue.isEmpty();
    }

    /** A command that the server has wrongly refused need not end the script, if it has changed nothing either. */
    private Optional<StepAttempt> asRefused(Step step, Trace.Exchange exchange, StepAttempt played) {
        if (played.inState().isEmpty()
                || played.inReply().isEmpty()
                || !(exchange.reply().orElse(null) instanceof Reply.Failure)
                || !comparison.carriedOutBy(step).equals(List.of(step))) {
            return Optional.empty();
        }
        ModelRunner before = search.before().copy();
        List<Tolerance> tolerated = new ArrayList<>();
        return comparison.inState(before, exchange, played.marks(), tolerated).isEmpty()
                ? Optional.of(played.undone(before, tolerated))
                : Optional.empty();
    }

    private boolean acceptsNewOption(Step step, StepAttempt attempt, Trace.Exchange exchange) {
        boolean onlyModelRefuses = attempt.outcome().reply().orElse(null) instanceof Reply.Failure
                && !(exchange.reply().orElse(null) instanceof Reply.Failure);
        Optional<String> option = onlyModelRefuses && step instanceof Step.Command command
                ? fidelity.newOption(command)
                : Optional.empty();
        option.ifPresent(word -> comparison.notices().add(step.name() + " accepts " + word));
        return option.isPresent();
    }

    private Model model() {
        return search.runner().model();
    }
}

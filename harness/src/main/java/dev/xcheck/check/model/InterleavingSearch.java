package dev.xcheck.check.model;

import dev.xcheck.check.Tolerance;
import dev.xcheck.model.Model;
import dev.xcheck.model.call.Outcome;
import dev.xcheck.model.coverage.Mark;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.ModelRunner;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Takes a model through a trace, and finds for each step the {@link Interleaving} that comes closest to the server. */
final class InterleavingSearch {
    private final Trace trace;
    private final StepComparison comparison;
    private final ExpectedCopies copies;
    private final boolean clockRunsOn;
    private final List<Bytes> hashOrder;

    /** How each step was played; empty for one that the server refused, and that the model therefore skipped. */
    private final List<Optional<Interleaving>> interleavings = new ArrayList<>();

    /** The steps whose EXEC has gone against an unconfirmed rule about WATCH. */
    private final Set<Integer> reversed = new HashSet<>();

    private ModelRunner runner;

    /** A second model, advanced only when a step must be tried again: a copy at each step would cost far more. */
    private final ModelRunner checkpoint;

    private int checkpointSteps;

    /** @param hashOrder the order of keys to take where a step does not show it */
    InterleavingSearch(
            Trace trace,
            Profile profile,
            StepComparison comparison,
            ExpectedCopies copies,
            boolean clockRunsOn,
            List<Bytes> hashOrder) {
        this.trace = trace;
        this.comparison = comparison;
        this.copies = copies;
        this.clockRunsOn = clockRunsOn;
        this.hashOrder = hashOrder;
        runner = new ModelRunner(trace.script(), profile);
        checkpoint = runner.copy();
    }

    /** The model after the last step that was accepted or skipped. Trying the next step changes it. */
    ModelRunner runner() {
        return runner;
    }

    /** The model before the step that is being tried. It must not be changed. */
    ModelRunner before() {
        for (; checkpointSteps < interleavings.size(); checkpointSteps++) {
            int index = checkpointSteps;
            interleavings.get(index).ifPresent(interleaving -> play(checkpoint, index, interleaving));
        }
        return checkpoint;
    }

    /** Tries the next step, in which these clients have timed out. */
    StepAttempt closest(List<Integer> timedOut) {
        int index = interleavings.size();
        Step step = trace.script().steps().get(index);
        Trace.Exchange exchange = trace.exchanges().get(index);
        StepAttempt closest = attempt(runner, index, Interleaving.likeliest(exchange, timedOut));
        boolean certain = timedOut.isEmpty()
                && exchange.clock().earliest() == exchange.clock().latest();
        if (closest.distance() == 0 || certain) {
            return closest;
        }
        Iterator<Interleaving> others = Interleaving.all(step, exchange, timedOut, wakeUpsIn(step), clockRunsOn);
        while (closest.distance() > 0 && others.hasNext()) {
            closest = closest.orCloser(attempt(before().copy(), index, others.next()));
        }
        return closest;
    }

    /** Tries an EXEC again, so that it aborts if it has run, and runs if it has aborted. */
    StepAttempt closestWithWatchReversed(List<Integer> timedOut) {
        reversed.add(interleavings.size());
        runner = before().copy();
        return closest(timedOut);
    }

    void accept(StepAttempt attempt) {
        interleavings.add(Optional.of(attempt.interleaving()));
        runner = attempt.after();
    }

    /** Goes on from the model as it was before the step. */
    void skip(StepAttempt undone) {
        interleavings.add(Optional.empty());
        runner = undone.after();
    }

    /** How often the step may run a blocked client again: once for each of its keys. */
    private int wakeUpsIn(Step step) {
        List<Bytes> keys = comparison.carriedOutBy(step).stream()
                .flatMap(done -> done.keys().stream())
                .toList();
        return step instanceof Step.Wait
                ? 0
                : (int) before().model().blockedReads().stream()
                        .flatMap(read -> read.keys().stream().distinct())
                        .filter(key -> keys.isEmpty() || keys.contains(key))
                        .count();
    }

    private StepAttempt attempt(ModelRunner model, int index, Interleaving interleaving) {
        Trace.Exchange exchange = trace.exchanges().get(index);
        Outcome outcome = play(model, index, interleaving);
        Set<Mark> met = EnumSet.noneOf(Mark.class);
        met.addAll(outcome.marks());
        List<Tolerance> tolerated = new ArrayList<>(0);
        return new StepAttempt(
                model,
                interleaving,
                outcome,
                met,
                StepComparison.sameWaits(outcome, exchange),
                comparison.inReply(trace.script().steps().get(index), outcome.reply(), exchange.reply(), tolerated),
                comparison.inState(model, exchange, met, tolerated),
                tolerated);
    }

    private Outcome play(ModelRunner model, int index, Interleaving interleaving) {
        Step step = trace.script().steps().get(index);
        Trace.Exchange exchange = trace.exchanges().get(index);
        Optional<Model> copy = copies.takingOver(index);
        copy.ifPresent(model.model()::load);
        if (reversed.contains(index) && step instanceof Step.Command exec) {
            model.model().reverseWatch(exec.client());
        }
        Outcome outcome = interleaving.play(model, step, exchange, hashOrder);
        if (copy.isPresent()) {
            ShownTimes.adopt(model.model(), exchange, new Trace.Span(0, Long.MAX_VALUE));
        }
        return outcome;
    }
}

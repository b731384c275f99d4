package dev.xcheck.check;

import dev.xcheck.finding.Mismatch;
import dev.xcheck.finding.Suppressions;
import dev.xcheck.finding.Tolerance;
import dev.xcheck.model.Model;
import dev.xcheck.model.command.Outcome;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Trigger;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.Mark;
import dev.xcheck.script.Playback;
import dev.xcheck.script.Route;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The reply, state and blocking checks: a fresh model follows a trace step by step, on the server's clock. */
final class ModelWalk {
    private final Trace trace;
    private final Waits waits = new Waits();
    private final Latitude latitude;
    private final Allowances allowances;
    private final Comparison comparison;
    private final List<Mismatch> mismatches = new ArrayList<>();
    private final Map<Mark, Integer> marks = new EnumMap<>(Mark.class);
    /** How each step was played; empty for one that the server refused and the model has therefore left out. */
    private final List<Optional<Timing>> timings = new ArrayList<>();

    private final Map<Trigger, Integer> triggered = new EnumMap<>(Trigger.class);
    private final ExpectedCopies copies;
    private final Suppressions log;
    private Playback playback;

    /**
     * A second model, brought up to a step only when that has to be tried again: a copy at each step costs far more.
     */
    private final Playback laggard;

    private int laggardSteps;

    private ModelWalk(Trace trace, Profile profile, Latitude latitude, Suppressions log) {
        this.log = log;
        this.copies = new ExpectedCopies(trace, profile);
        this.latitude = latitude;
        this.allowances = new Allowances(latitude, trace.script());
        this.comparison = new Comparison(allowances);
        this.trace = trace;
        this.playback = new Playback(trace.script(), profile);
        playback.model().keyspace().setSweepsOnTime(false);
        this.laggard = playback.copy();
    }

    /**
     * How a walk ended.
     *
     * @param derailed whether model and server parted for good at the last of those steps
     * @param triggered the step at which each trigger was set off
     */
    record Result(
            List<Mismatch> mismatches,
            int steps,
            boolean derailed,
            ExpectedCopies copies,
            Map<Trigger, Integer> triggered,
            Map<Mark, Integer> marks,
            Set<String> notices) {}

    static Result judge(Trace trace, Profile profile, Latitude latitude, Suppressions log) {
        ModelWalk walk = new ModelWalk(trace, profile, latitude, log);
        int steps = 0;
        boolean onCourse = true;
        while (onCourse && steps < trace.exchanges().size()) {
            onCourse = walk.follow(steps++);
        }
        if (onCourse) {
            trace.fault().ifPresent(walk::playUpTo);
        }
        return new Result(
                walk.mismatches, steps, !onCourse, walk.copies, walk.triggered, walk.marks, walk.allowances.notices());
    }

    /** Plays the steps that the server did not live to answer, for the triggers that they set off. */
    private void playUpTo(Trace.Fault fault) {
        List<Step> steps = trace.script().steps();
        long now = timings.isEmpty()
                ? 0
                : trace.exchanges().get(timings.size() - 1).clock().latest();
        for (int index = timings.size(); index <= fault.step(); index++) {
            playback.play(steps.get(index), () -> now);
            noteTriggers(playback.model().keyspace().corruptions(), index);
        }
        if (fault.route().isPresent()) {
            Set<Bytes> loaded = steps.get(fault.step()) instanceof Step.Restore restore
                            && fault.route().get() == Route.RESTORE
                    ? Set.of(restore.key())
                    : trace.script().keys();
            Model source = fault.route().get() == Route.REWRITE ? copies.beforeRewrite() : playback.model();
            noteTriggers(source.keyspace().unloadable(loaded), fault.step());
        }
    }

    private void noteTriggers(Set<Trigger> triggers, int index) {
        triggers.forEach(trigger -> triggered.putIfAbsent(trigger, index));
    }

    /** Judges one step, and says whether the next can be judged too. */
    private boolean follow(int index) {
        Step step = trace.script().steps().get(index);
        Trace.Exchange exchange = trace.exchanges().get(index);
        allowances.nextStep(step, exchange.clock());
        comparison.before(step);
        copies.before(index, playback.model());
        Attempt attempt = closestAttempt(step, exchange);
        Optional<Attempt> leftOut = asRefused(step, exchange, attempt);
        timings.add(leftOut.isPresent() ? Optional.empty() : Optional.of(attempt.timing()));
        attempt = leftOut.orElse(attempt);
        playback = attempt.after();
        attempt.marks().forEach(mark -> marks.merge(mark, 1, Integer::sum));
        attempt.tolerated().forEach(tolerance -> log.tolerate(tolerance, trace.script(), index));
        noteTriggers(playback.model().keyspace().corruptions(), index);
        copies.after(
                index,
                playback.model(),
                leftOut.isPresent() ? Outcome.NONE : attempt.outcome(),
                attempt.timing().now());
        if (attempt.distance() > 0) {
            if (allowances.isNewOption(step, attempt.outcome().reply(), exchange.reply())) {
                log.tolerate(Tolerance.NEWER_RELEASE, trace.script(), index);
                return false;
            }
            if (mayDifferByLayout(step, attempt)) {
                Optional<Mismatch> beyond =
                        TrimBounds.appliesTo(step) ? TrimBounds.judge(trace, index) : Optional.empty();
                beyond.ifPresentOrElse(
                        mismatches::add, () -> log.tolerate(Tolerance.OWN_LAYOUT, trace.script(), index));
                return false;
            }
            mismatches.addAll(Diagnosis.of(index, step, exchange, attempt));
        }
        if (!comparison.goOnAfter(step, attempt)) {
            return false;
        }
        List<Mismatch> overdue = waits.follow(index, step, exchange, attempt);
        mismatches.addAll(overdue);
        return overdue.isEmpty();
    }

    /** A command that the server has wrongly refused need not end the script, if it has changed nothing either. */
    private Optional<Attempt> asRefused(Step step, Trace.Exchange exchange, Attempt played) {
        if (played.inState().isEmpty()
                || played.inReply().isEmpty()
                || !(exchange.reply().orElse(null) instanceof Reply.Failure)
                || !comparison.carriedOutBy(step).equals(List.of(step))) {
            return Optional.empty();
        }
        catchUpLaggard();
        Playback before = laggard.copy();
        List<Tolerance> tolerated = new ArrayList<>();
        return comparison.inState(before, exchange, played.marks(), tolerated).isEmpty()
                ? Optional.of(new Attempt(
                        before,
                        played.timing(),
                        played.outcome(),
                        played.marks(),
                        played.waitsAgree(),
                        played.inReply(),
                        List.of(),
                        tolerated))
                : Optional.empty();
    }

    private boolean mayDifferByLayout(Step step, Attempt attempt) {
        return latitude == Latitude.LAYOUT
                && comparison.carriedOutBy(step).stream().anyMatch(TrimBounds::appliesTo)
                && attempt.inReply().stream()
                        .noneMatch(observed -> observed.difference().isOfRefusal())
                && !attempt.inState().isEmpty();
    }

    private Attempt closestAttempt(Step step, Trace.Exchange exchange) {
        List<Integer> timedOut = waits.timedOut(exchange);
        Attempt closest = attempt(playback, step, exchange, Timing.likeliest(exchange, timedOut));
        boolean certain = timedOut.isEmpty()
                && exchange.clock().earliest() == exchange.clock().latest();
        if (closest.distance() == 0 || certain) {
            return closest;
        }
        catchUpLaggard();
        Iterator<Timing> others =
                Timing.all(step, exchange, timedOut, laggard.blockedClients(), latitude.letsClockRunOn());
        while (closest.distance() > 0 && others.hasNext()) {
            closest = closest.orCloser(attempt(laggard.copy(), step, exchange, others.next()));
        }
        return closest;
    }

    private void catchUpLaggard() {
        for (; laggardSteps < timings.size(); laggardSteps++) {
            Step step = trace.script().steps().get(laggardSteps);
            Trace.Exchange exchange = trace.exchanges().get(laggardSteps);
            timings.get(laggardSteps).ifPresent(timing -> timing.play(laggard, step, exchange));
        }
    }

    private Attempt attempt(Playback model, Step step, Trace.Exchange exchange, Timing timing) {
        Outcome outcome = timing.play(model, step, exchange);
        Set<Mark> met = EnumSet.noneOf(Mark.class);
        met.addAll(outcome.marks());
        List<Tolerance> tolerated = new ArrayList<>(0);
        return new Attempt(
                model,
                timing,
                outcome,
                met,
                Comparison.sameWaits(outcome, exchange),
                comparison.inReply(step, outcome.reply(), exchange.reply(), tolerated),
                comparison.inState(model, exchange, met, tolerated),
                tolerated);
    }
}

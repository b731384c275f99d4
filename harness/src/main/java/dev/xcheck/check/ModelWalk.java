package dev.xcheck.check;

import dev.xcheck.finding.Mismatch;
import dev.xcheck.model.command.Outcome;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.Mark;
import dev.xcheck.script.Playback;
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

    private Playback playback;

    /**
     * A second model, brought up to a step only when that has to be tried again: a copy at each step costs far more.
     */
    private final Playback laggard;

    private int laggardSteps;

    private ModelWalk(Trace trace, Profile profile, Latitude latitude) {
        this.latitude = latitude;
        this.allowances = new Allowances(latitude, trace.script());
        this.comparison = new Comparison(allowances);
        this.trace = trace;
        this.playback = new Playback(trace.script(), profile);
        this.laggard = playback.copy();
    }

    /**
     * How a walk ended.
     *
     * @param derailed whether model and server parted for good at the last of those steps
     * @param setAside the counters that went wrong, and were not compared from then on
     */
    record Result(
            List<Mismatch> mismatches,
            int steps,
            boolean derailed,
            Set<String> setAside,
            Map<Mark, Integer> marks,
            Set<String> notices) {}

    static Result judge(Trace trace, Profile profile, Latitude latitude) {
        ModelWalk walk = new ModelWalk(trace, profile, latitude);
        int steps = 0;
        boolean onCourse = true;
        while (onCourse && steps < trace.exchanges().size()) {
            onCourse = walk.follow(steps++);
        }
        return new Result(
                walk.mismatches, steps, !onCourse, walk.comparison.setAside(), walk.marks, walk.allowances.notices());
    }

    /** Judges one step, and says whether the next can be judged too. */
    private boolean follow(int index) {
        Step step = trace.script().steps().get(index);
        Trace.Exchange exchange = trace.exchanges().get(index);
        allowances.nextStep(step, exchange.clock());
        Attempt attempt = closestAttempt(step, exchange);
        Optional<Attempt> leftOut = asRefused(step, exchange, attempt);
        timings.add(leftOut.isPresent() ? Optional.empty() : Optional.of(attempt.timing()));
        attempt = leftOut.orElse(attempt);
        playback = attempt.after();
        attempt.marks().forEach(mark -> marks.merge(mark, 1, Integer::sum));
        if (step instanceof Step.Command command && attempt.outcome().reply().isEmpty()) {
            waits.blocked(
                    command.client(),
                    playback.model(),
                    exchange.clock(),
                    attempt.timing().now());
        }
        if (attempt.distance() > 0) {
            if (allowances.isNewOption(step, attempt.outcome().reply(), exchange.reply())) {
                return false;
            }
            if (mayDifferByLayout(step, attempt)) {
                if (TrimBounds.appliesTo(step)) {
                    TrimBounds.judge(trace, index).ifPresent(mismatches::add);
                }
                return false;
            }
            mismatches.addAll(Diagnosis.of(index, step, exchange, attempt));
        }
        if (!comparison.goOnAfter(step, attempt)) {
            return false;
        }
        Optional<Mismatch> overdue = waits.overdue(playback.model(), index, exchange.clock());
        overdue.ifPresent(mismatches::add);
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
        return comparison.inState(before, exchange, played.marks()).isEmpty()
                ? Optional.of(new Attempt(
                        before,
                        played.timing(),
                        played.outcome(),
                        played.marks(),
                        played.waitsAgree(),
                        played.inReply(),
                        List.of()))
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
        return new Attempt(
                model,
                timing,
                outcome,
                met,
                Comparison.sameWaits(outcome, exchange),
                comparison.inReply(step, outcome.reply(), exchange.reply()),
                comparison.inState(model, exchange, met));
    }
}

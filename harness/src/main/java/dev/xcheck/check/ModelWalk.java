package dev.xcheck.check;

import dev.xcheck.finding.Mismatch;
import dev.xcheck.model.command.Outcome;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.state.Mark;
import dev.xcheck.script.Playback;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The reply, state and blocking checks: a fresh model follows a trace step by step, on the server's clock. */
final class ModelWalk {
    private final Trace trace;
    private final Waits waits = new Waits();
    private final Comparison comparison = new Comparison();
    private final List<Mismatch> mismatches = new ArrayList<>();
    private final Map<Mark, Integer> marks = new EnumMap<>(Mark.class);
    private Playback playback;

    private ModelWalk(Trace trace, Profile profile) {
        this.trace = trace;
        this.playback = new Playback(trace.script(), profile);
    }

    static Judgement judge(Trace trace, Profile profile) {
        ModelWalk walk = new ModelWalk(trace, profile);
        int steps = 0;
        boolean onCourse = true;
        while (onCourse && steps < trace.exchanges().size()) {
            onCourse = walk.follow(steps++);
        }
        return new Judgement(walk.mismatches, steps, true, walk.marks);
    }

    /** Judges one step, and says whether the next can be judged too. */
    private boolean follow(int index) {
        Step step = trace.script().steps().get(index);
        Trace.Exchange exchange = trace.exchanges().get(index);
        Attempt attempt = closestAttempt(step, exchange);
        playback = attempt.after();
        attempt.marks().forEach(mark -> marks.merge(mark, 1, Integer::sum));
        if (step instanceof Step.Command command && attempt.outcome().reply().isEmpty()) {
            waits.blocked(command.client(), playback.model(), exchange.clock(), attempt.now());
        }
        if (attempt.distance() > 0) {
            mismatches.addAll(Diagnosis.of(index, step, exchange, attempt));
        }
        if (!comparison.goOnAfter(step, attempt)) {
            return false;
        }
        Optional<Mismatch> overdue = waits.overdue(playback.model(), index, exchange.clock());
        overdue.ifPresent(mismatches::add);
        return overdue.isEmpty();
    }

    private Attempt closestAttempt(Step step, Trace.Exchange exchange) {
        Clocks clocks = new Clocks(exchange);
        boolean timeouts = !waits.timedOut(exchange).isEmpty();
        if (!timeouts && exchange.clock().earliest() == exchange.clock().latest()) {
            return attempt(playback, step, exchange, clocks, true);
        }
        Attempt closest = attemptOnCopy(step, exchange, clocks, timeouts);
        while (closest.distance() > 0 && clocks.advance()) {
            closest = closest.orCloser(attemptOnCopy(step, exchange, clocks, timeouts));
        }
        return closest;
    }

    private Attempt attemptOnCopy(Step step, Trace.Exchange exchange, Clocks clocks, boolean timeouts) {
        Attempt attempt = attempt(playback.copy(), step, exchange, clocks, true);
        // Nothing that the server says tells whether a timeout fell before the step's command or after it.
        return timeouts ? attempt.orCloser(attempt(playback.copy(), step, exchange, clocks, false)) : attempt;
    }

    private Attempt attempt(Playback model, Step step, Trace.Exchange exchange, Clocks clocks, boolean timeoutsFirst) {
        Outcome outcome = waits.play(model, step, exchange, clocks, timeoutsFirst);
        Set<Mark> met = EnumSet.noneOf(Mark.class);
        met.addAll(outcome.marks());
        return new Attempt(
                model,
                clocks.now(),
                outcome,
                met,
                Comparison.sameWaits(outcome, exchange),
                comparison.inReply(step, outcome.reply(), exchange.reply()),
                comparison.inState(model, exchange, met));
    }
}

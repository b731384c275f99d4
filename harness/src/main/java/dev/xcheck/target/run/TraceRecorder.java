package dev.xcheck.target.run;

import dev.xcheck.model.call.WokenClient;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.ObservedEffects;
import dev.xcheck.script.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Turns replies and clock readings, in the order of their arrival, into exchanges. */
final class TraceRecorder {
    /** A step's exchange while its replies are arriving. */
    static final class Draft {
        Optional<Reply> reply = Optional.empty();
        List<WokenClient> woken = List.of();
        List<Trace.Observation> state = List.of();
        boolean closed;
        ObservedEffects effects = ObservedEffects.NONE;
    }

    private final List<Trace.Exchange> exchanges = new ArrayList<>();
    private final List<Draft> awaitingClock = new ArrayList<>();
    private long lastClock;

    void answered(Draft step) {
        awaitingClock.add(step);
    }

    /** Ends the time span of the steps answered since the last clock reading, and begins the next. */
    void clock(long now) {
        // A host's clock can be stepped back.
        Trace.Span span = new Trace.Span(Math.min(lastClock, now), Math.max(lastClock, now));
        for (Draft step : awaitingClock) {
            exchanges.add(new Trace.Exchange(step.reply, step.woken, step.state, span, step.closed, step.effects));
        }
        awaitingClock.clear();
        lastClock = now;
    }

    /** Also the index of the first step that is not answered. */
    int answeredSteps() {
        return exchanges.size() + awaitingClock.size();
    }

    List<Trace.Exchange> exchanges() {
        return exchanges;
    }
}

package dev.xcheck.check.model;

import dev.xcheck.check.StreamSnapshot;
import dev.xcheck.model.Model;
import dev.xcheck.model.call.Outcome;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.StreamView;
import dev.xcheck.script.StateQueries;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import java.util.ArrayList;
import java.util.List;

/** Something that a server's timer did during a step: a sweep of idempotent IDs, or a retry of a blocked CLAIM. */
record TimerEvent(Kind kind, long time) {
    /** How long before a step the timer may have run without the previous step's dumps showing it. */
    private static final long LOOK_BACK_MILLIS = 1_000;

    enum Kind {
        NONE,
        SWEEP_BEFORE,
        CHECK_BEFORE,
        CHECK_AFTER
    }

    private static final TimerEvent NONE = new TimerEvent(Kind.NONE, 0);

    /** What the timer may have done around a step that finds the model in this state; nearly always just NONE. */
    static List<TimerEvent> possible(Model model, Step step, Trace.Exchange exchange) {
        long latest = exchange.clock().latest();
        List<TimerEvent> events = new ArrayList<>(List.of(NONE));
        if (step instanceof Step.Command) {
            model.timer().expiries(latest).forEach(time -> events.add(new TimerEvent(Kind.SWEEP_BEFORE, time)));
        }
        long from = Math.max(model.timer().nextCheck(), exchange.clock().earliest() - LOOK_BACK_MILLIS);
        if (from <= latest) {
            // A reader that runs again leaves the time in its seen-time.
            for (long time : Interleaving.storedTimes(exchange, new Trace.Span(from, latest))) {
                events.add(new TimerEvent(Kind.CHECK_BEFORE, time));
                events.add(new TimerEvent(Kind.CHECK_AFTER, time));
            }
        }
        return events;
    }

    /** Applies the part of the event that precedes the step. */
    Outcome before(Model model) {
        if (kind == Kind.SWEEP_BEFORE) {
            model.timer().sweep(time);
        }
        return kind == Kind.CHECK_BEFORE ? model.timer().check(time) : Outcome.NONE;
    }

    /** Applies the part that follows the step, including any sweep or expiry that its dumps show. */
    Outcome after(Model model, Trace.Exchange exchange) {
        if (model.timer().mayForget(exchange.clock().latest())) {
            exchange.state().stream()
                    .filter(observation -> StateQueries.isOfStream(observation.query()))
                    .forEach(observation -> followSweep(
                            model.in(observation.database()),
                            observation,
                            exchange.clock().latest()));
        }
        Outcome expired = model.timer().expire(exchange.clock().latest(), exchange::showsAsGone);
        return kind == Kind.CHECK_AFTER ? expired.then(model.timer().check(time)) : expired;
    }

    /** Drops expired pairs and producers that have none, and no others, until no more are left than the server has. */
    private static void followSweep(Model model, Trace.Observation dump, long now) {
        Bytes key = dump.query().get(2);
        model.keyspace().stream(key).map(StreamView::producers).ifPresent(producers -> {
            for (long expiry : producers.expiries(now)) {
                if (StreamSnapshot.field(dump.reply(), "iids-tracked") instanceof Reply.Int tracked
                        && tracked.value() < producers.pairs().size()) {
                    model.timer().sweep(key, expiry);
                }
            }
            if (StreamSnapshot.field(dump.reply(), "pids-tracked") instanceof Reply.Int tracked
                    && tracked.value() < producers.producerCount()) {
                model.timer().dropIdleProducers(key);
            }
        });
    }
}

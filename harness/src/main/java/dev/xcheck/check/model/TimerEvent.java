package dev.xcheck.check.model;

import dev.xcheck.check.StreamSnapshot;
import dev.xcheck.model.Model;
import dev.xcheck.model.call.Outcome;
import dev.xcheck.model.profile.Feature;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.DatabaseKey;
import dev.xcheck.model.state.ProducersView;
import dev.xcheck.model.state.StreamView;
import dev.xcheck.script.StateQueries;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a server's timer did in a step before the command ran: a sweep of idempotent IDs, or a retry of blocked readers.
 * What it did afterwards needs no choice, since the dumps show it.
 *
 * @param time that of a sweep
 */
record TimerEvent(Kind kind, long time) {

    enum Kind {
        NONE,
        SWEEP_BEFORE,
        IDLE_PRODUCERS_BEFORE,
        CHECK_BEFORE
    }

    private static final TimerEvent NONE = new TimerEvent(Kind.NONE, 0);

    /** What the timer may have done around a step that finds the model in this state; nearly always just NONE. */
    static List<TimerEvent> possible(Model model, Step step, Trace.Exchange exchange) {
        long latest = exchange.clock().latest();
        List<TimerEvent> events = new ArrayList<>(List.of(NONE));
        if (step instanceof Step.Command && model.has(Feature.IDMP)) {
            List<ProducersView> dumped = dumpedStreams(exchange)
                    .flatMap(key -> model.in(key.database()).keyspace().stream(key.name()).stream())
                    .<ProducersView>map(StreamView::producers)
                    .toList();
            if (dumped.stream().anyMatch(ProducersView::hasIdleProducers)) {
                events.add(new TimerEvent(Kind.IDLE_PRODUCERS_BEFORE, 0));
            }
            dumped.stream()
                    .flatMap(producers -> producers.expiries(latest).stream())
                    .distinct()
                    .sorted()
                    .forEach(time -> events.add(new TimerEvent(Kind.SWEEP_BEFORE, time)));
        }
        if (!model.blockedClients().isEmpty() && ClaimRetries.areShown(model, exchange)) {
            events.add(new TimerEvent(Kind.CHECK_BEFORE, 0));
        }
        return events;
    }

    /** Applies the event. */
    Outcome before(Model model, Trace.Exchange exchange) {
        if (kind == Kind.SWEEP_BEFORE) {
            dumpedStreams(exchange)
                    .forEach(key -> model.in(key.database()).timer().sweep(key.name(), time));
        } else if (kind == Kind.IDLE_PRODUCERS_BEFORE) {
            dumpedStreams(exchange)
                    .forEach(key -> model.in(key.database()).timer().dropIdleProducers(key.name()));
        }
        return kind == Kind.CHECK_BEFORE ? ClaimRetries.follow(model, exchange) : Outcome.NONE;
    }

    /** A sweep of any other stream makes no difference to the step, and is followed when a dump shows it. */
    private static Stream<DatabaseKey> dumpedStreams(Trace.Exchange exchange) {
        return exchange.state().stream()
                .filter(dump -> dump.query().size() > 2)
                .map(dump -> new DatabaseKey(dump.database(), dump.query().get(2)));
    }

    /** Applies the sweeps, expiries and retries that the dumps show after the step. */
    static Outcome after(Model model, Trace.Exchange exchange) {
        if (model.has(Feature.IDMP)) {
            exchange.state().stream()
                    .filter(observation -> StateQueries.isOfStream(observation.query()))
                    .forEach(observation -> followSweep(
                            model.in(observation.database()),
                            observation,
                            exchange.clock().latest()));
        }
        Outcome expired = model.timer().expire(exchange.clock().latest(), exchange::showsAsGone);
        return expired.then(ClaimRetries.follow(model, exchange));
    }

    /** Drops expired pairs and producers that have none, and no others, until no more are left than the server has. */
    private static void followSweep(Model model, Trace.Observation dump, long now) {
        Bytes key = dump.query().get(2);
        model.keyspace().stream(key)
                .map(StreamView::producers)
                .filter(producers -> producers.mayForget(now))
                .ifPresent(producers -> {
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

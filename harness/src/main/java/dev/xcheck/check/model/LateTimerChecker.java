package dev.xcheck.check.model;

import static java.util.Objects.requireNonNull;

import dev.xcheck.check.CheckKind;
import dev.xcheck.check.Difference;
import dev.xcheck.check.DifferenceKind;
import dev.xcheck.check.Evidence;
import dev.xcheck.check.Mismatch;
import dev.xcheck.check.Severity;
import dev.xcheck.check.Signature;
import dev.xcheck.check.StreamSnapshot;
import dev.xcheck.model.Model;
import dev.xcheck.model.call.Outcome;
import dev.xcheck.model.call.WokenClient;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.ProducersView;
import dev.xcheck.script.ReplyPath;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Finds late timers: a blocked reader's timeout, a blocked reader's CLAIM, and the expiry of idempotent IDs. Only the
 * script's own waits count as elapsed time, at their nominal length. The runner makes sure that the server's timer has
 * run during those, whereas any other time may have been lost to a slow machine.
 */
public final class LateTimerChecker {
    /** Servers look for timeouts on a timer, ten times a second by default. */
    private static final long GRACE_MILLIS = 150;

    /** How often they look for entries to claim is not documented. */
    private static final long CLAIM_GRACE_MILLIS = 500;

    /** When a client is due to time out: by the model's clock, and at the earliest that the server's clock allows. */
    private record Deadline(long modelled, Trace.Span possible) {}

    private final Map<Integer, Deadline> due = new TreeMap<>();

    /** Since when each blocked reader has had something to claim. */
    private final Map<Integer, Long> claimable = new TreeMap<>();

    private final List<Trace.Span> waited = new ArrayList<>();

    /**
     * The clients, blocked before this step, that got a nil in it at or after their earliest deadline; the soonest due
     * first.
     */
    public List<Integer> timedOut(Trace.Exchange exchange) {
        List<Integer> clients = new ArrayList<>(0);
        for (WokenClient woken : exchange.woken()) {
            Deadline deadline = due.get(woken.client());
            if (woken.reply() instanceof Reply.Nil
                    && deadline != null
                    && deadline.possible().earliest() <= exchange.clock().latest()) {
                clients.add(woken.client());
            }
        }
        clients.sort(Comparator.comparingLong(
                client -> requireNonNull(due.get(client)).modelled()));
        return clients;
    }

    /** Records a step that was played at this time, and returns the timers that were overdue before it. */
    public List<Mismatch> follow(
            int index, Step step, Trace.Exchange exchange, Model model, Outcome outcome, long now) {
        Trace.Span clock = exchange.clock();
        List<Mismatch> late = overdue(index, exchange, model);
        if (step instanceof Step.Command command && outcome.reply().isEmpty()) {
            due.remove(command.client());
            claimable.put(command.client(), Long.MAX_VALUE);
        }
        if (!claimable.isEmpty()) {
            followClients(model, clock, now);
        }
        if (step instanceof Step.Wait wait) {
            waited.add(new Trace.Span(clock.earliest(), Math.min(clock.earliest() + wait.millis(), clock.latest())));
        }
        return late;
    }

    /** The timers that are overdue by the waits that have been recorded. A script's last step needs this too. */
    List<Mismatch> overdue(int index, Trace.Exchange exchange, Model model) {
        return waited.isEmpty()
                ? List.of()
                : Stream.of(pastTimeout(index), pastClaim(index), pastExpiry(model, index, exchange))
                        .flatMap(Optional::stream)
                        .toList();
    }

    private void followClients(Model model, Trace.Span clock, long now) {
        claimable.keySet().removeIf(client -> !model.isBlocked(client));
        due.keySet().retainAll(claimable.keySet());
        // A record that is given an old delivery time has been there to claim only from then on.
        claimable.replaceAll(
                (client, since) -> Math.max(model.timer().claimableAt(client), Math.min(since, clock.latest())));
        for (int client : claimable.keySet()) {
            long deadline = model.timer().deadline(client);
            Deadline known = due.get(client);
            if (deadline < Long.MAX_VALUE && (known == null || known.modelled() != deadline)) {
                long latest = Math.max(deadline, deadline + (clock.latest() - now));
                due.put(client, new Deadline(deadline, new Trace.Span(deadline - (now - clock.earliest()), latest)));
            }
        }
    }

    private long waitedSince(long time) {
        return waited.stream()
                .filter(wait -> wait.latest() > time)
                .mapToLong(wait -> wait.latest() - Math.max(wait.earliest(), time))
                .sum();
    }

    private Optional<Mismatch> pastTimeout(int step) {
        return due.entrySet().stream()
                .filter(wait -> waitedSince(wait.getValue().possible().latest()) > GRACE_MILLIS)
                .findFirst()
                .map(wait -> stillBlocked(
                        "timeout",
                        "A blocked client outstays its timeout",
                        step,
                        new Evidence.OfReader(wait.getKey(), "has timed out")));
    }

    private Optional<Mismatch> pastClaim(int step) {
        String title = "A reader that is blocked with CLAIM leaves an idle entry unclaimed";
        return claimable.entrySet().stream()
                .filter(wait -> waitedSince(wait.getValue()) > CLAIM_GRACE_MILLIS)
                .findFirst()
                .map(wait ->
                        stillBlocked("claim", title, step, new Evidence.OfReader(wait.getKey(), "has claimed it")));
    }

    private static Mismatch stillBlocked(String field, String title, int step, Evidence.Printed expected) {
        Signature signature = new Signature(CheckKind.BLOCKING, field, Optional.empty(), DifferenceKind.Special.LATE);
        return new Mismatch(
                signature,
                Severity.REPLY,
                title,
                step,
                Evidence.of(expected, Evidence.Printed.described("it is still blocked")));
    }

    /** Overdue idempotent IDs. The model has followed each sweep that the dumps show, so the server has them too. */
    private Optional<Mismatch> pastExpiry(Model model, int step, Trace.Exchange exchange) {
        for (Trace.Observation dump : exchange.state()) {
            if (StreamSnapshot.field(dump.reply(), "iids-tracked") instanceof Reply.Int tracked) {
                long overdue = model.in(dump.database()).keyspace().stream(
                                dump.query().get(2))
                        .stream()
                        .flatMap(stream -> stream.producers().sweepsDue().stream())
                        .filter(time -> waitedSince(time) >= ProducersView.SWEEP_GRACE_MILLIS)
                        .count();
                if (overdue > 0) {
                    Difference kept = new Difference(
                            ReplyPath.WHOLE.then("iids-tracked"),
                            "iids-tracked",
                            new Reply.Int(tracked.value() - overdue),
                            tracked);
                    return Optional.of(new Mismatch(
                            new Signature(CheckKind.STATE, kept.field(), Optional.empty(), DifferenceKind.Special.LATE),
                            Severity.COUNTER,
                            "An idempotent ID is remembered long after it has expired",
                            step,
                            kept.asEvidence(dump.query(), "").in(dump.database())));
                }
            }
        }
        return Optional.empty();
    }
}

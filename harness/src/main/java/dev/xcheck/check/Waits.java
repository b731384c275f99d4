package dev.xcheck.check;

import dev.xcheck.finding.CheckKind;
import dev.xcheck.finding.Mismatch;
import dev.xcheck.finding.Mismatch.Evidence;
import dev.xcheck.finding.Severity;
import dev.xcheck.finding.Symptom;
import dev.xcheck.model.Model;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Keeps when each blocked client is due, by the server's own clock. */
final class Waits {
    /** Servers look for timeouts on a timer, ten times a second by default. */
    private static final long GRACE_MILLIS = 150;
    /** How often they look for entries to claim is not documented. */
    private static final long CLAIM_GRACE_MILLIS = 500;

    private final Map<Integer, Trace.Span> due = new TreeMap<>();
    /** Since when each reader that is blocked with CLAIM has had something to claim. */
    private final Map<Integer, Long> claimable = new TreeMap<>();

    /** Notes a client that has just blocked, when the model took the time to be {@code now}. */
    void blocked(int client, Model model, Trace.Span clock, long now) {
        due.remove(client);
        claimable.put(client, Long.MAX_VALUE);
        model.deadline(client).ifPresent(deadline -> {
            long latest = Math.max(deadline, deadline + (clock.latest() - now));
            due.put(client, new Trace.Span(deadline - (now - clock.earliest()), latest));
        });
    }

    /** The clients, blocked before this step, that got a nil in it when their time may have been up. */
    List<Integer> timedOut(Trace.Exchange exchange) {
        List<Integer> clients = new ArrayList<>(0);
        for (Trace.Woken woken : exchange.woken()) {
            Trace.Span deadline = due.get(woken.client());
            if (woken.reply() instanceof Reply.Nil
                    && deadline != null
                    && deadline.earliest() <= exchange.clock().latest()) {
                clients.add(woken.client());
            }
        }
        return clients;
    }

    /** A client that the step left blocked although its time was up well before. */
    Optional<Mismatch> overdue(Model model, int step, Trace.Span clock) {
        return pastTimeout(model, step, clock).or(() -> pastClaim(model, step, clock));
    }

    private Optional<Mismatch> pastClaim(Model model, int step, Trace.Span clock) {
        if (claimable.isEmpty()) {
            return Optional.empty();
        }
        claimable.keySet().removeIf(client -> !model.isBlocked(client));
        // A record that is given an old delivery time has been there to claim only from then on.
        claimable.replaceAll(
                (client, since) -> Math.max(model.timer().claimableAt(client), Math.min(since, clock.latest())));
        return claimable.entrySet().stream()
                .filter(wait -> wait.getValue() < clock.earliest() - CLAIM_GRACE_MILLIS)
                .findFirst()
                .map(wait -> new Mismatch(
                        new Symptom(CheckKind.BLOCKING, "claim", "", "late"),
                        Severity.REPLY,
                        "A reader that is blocked with CLAIM leaves an idle entry unclaimed",
                        step,
                        Evidence.of("client " + wait.getKey() + " has claimed it", "it is still blocked")));
    }

    private Optional<Mismatch> pastTimeout(Model model, int step, Trace.Span clock) {
        if (due.isEmpty()) {
            return Optional.empty();
        }
        due.keySet().removeIf(client -> !model.isBlocked(client));
        return due.entrySet().stream()
                .filter(wait -> wait.getValue().latest() < clock.earliest() - GRACE_MILLIS)
                .findFirst()
                .map(wait -> new Mismatch(
                        new Symptom(CheckKind.BLOCKING, "timeout", "", "late"),
                        Severity.REPLY,
                        "A blocked client outstays its timeout",
                        step,
                        Evidence.of("client " + wait.getKey() + " has timed out", "it is still blocked")));
    }
}

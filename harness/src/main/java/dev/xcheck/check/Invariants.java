package dev.xcheck.check;

import dev.xcheck.finding.CheckKind;
import dev.xcheck.finding.Identity;
import dev.xcheck.finding.Mismatch;
import dev.xcheck.finding.Mismatch.Evidence;
import dev.xcheck.finding.Shape;
import dev.xcheck.finding.Suppressions;
import dev.xcheck.finding.Symptom;
import dev.xcheck.finding.Tolerance;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.ReplyPath;
import dev.xcheck.script.ReplyText;
import dev.xcheck.script.Step;
import dev.xcheck.script.Syntax;
import dev.xcheck.script.Trace;
import dev.xcheck.script.Transactions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The invariant check: holds a server's answers to every {@link Rule}. */
final class Invariants {
    private final Trace trace;
    private final Suppressions log;
    private final DictatedCounters dictated = new DictatedCounters();
    private final Transactions transactions = new Transactions();
    private final Deque<History.Done> toFollow;

    /** The keys on which each group reader is blocked. */
    private final Map<Integer, List<Bytes>> blocked = new HashMap<>();

    private final List<Mismatch> found = new ArrayList<>();
    private Map<Bytes, Snapshot> latest = Map.of();

    private Invariants(Trace trace, Suppressions log) {
        this.trace = trace;
        this.log = log;
        this.toFollow = new ArrayDeque<>(History.of(trace).commands());
    }

    /** Every breach, in order, but those that are the work of the profile's defects: those are reported by name. */
    static List<Mismatch> judge(Trace trace, Profile profile, Suppressions log) {
        Invariants invariants = new Invariants(trace, log);
        for (int i = 0; i < trace.exchanges().size(); i++) {
            invariants.follow(
                    i, trace.script().steps().get(i), trace.exchanges().get(i));
        }
        if (invariants.found.isEmpty()) {
            return List.of();
        }
        Imitation imitation = new Imitation(trace, profile);
        List<Mismatch> left = new ArrayList<>();
        for (Mismatch breach : invariants.found) {
            if (imitation.accountsFor(breach)) {
                log.tolerate(Tolerance.IMITATED_DEFECT, trace.script(), breach.step());
            } else {
                left.add(breach);
            }
        }
        return left;
    }

    private void follow(int index, Step step, Trace.Exchange exchange) {
        // A blocked group reader runs again on the heels of a write, and its work shows in the same dump.
        List<Bytes> watched = blocked.values().stream().flatMap(List::stream).toList();
        noteReaders(step, exchange);
        Map<Bytes, Snapshot> before = latest;
        transactions.follow(step);
        // A step that is only queued leaves every key as it was. After any other, a key that is not dumped is unknown.
        if (!(step instanceof Step.Command sent && transactions.isOpen(sent.client()))) {
            latest = snapshots(exchange, before);
        }
        while (!toFollow.isEmpty() && toFollow.peek().step() == index) {
            History.Done done = toFollow.remove();
            boolean alone = done.command().equals(step);
            dictated.follow(done, alone ? before : Map.of(), alone ? latest : Map.of());
        }
        if (exchange.state().isEmpty()) {
            return;
        }
        latest.forEach((key, snapshot) -> {
            Snapshot earlier = before.get(key);
            if (earlier == null
                    || !earlier.dump().reply().equals(snapshot.dump().reply())) {
                test(index, key, snapshot);
            }
        });
        if (step instanceof Step.Command command
                && exchange.reply().isPresent()
                && command.name().startsWith("X")) {
            for (Bytes key : Syntax.keys(command)) {
                Snapshot was = before.get(key);
                Snapshot is = latest.get(key);
                if (was != null && is != null && !watched.contains(key)) {
                    test(
                            index,
                            new Transition(
                                    command.name(),
                                    command.words(),
                                    command.roles(),
                                    exchange.reply().get(),
                                    was,
                                    is));
                }
            }
        }
    }

    private void noteReaders(Step step, Trace.Exchange exchange) {
        exchange.woken().forEach(woken -> blocked.remove(woken.client()));
        if (step instanceof Step.Command command
                && exchange.reply().isEmpty()
                && command.name().equals("XREADGROUP")) {
            blocked.put(command.client(), Syntax.keys(command));
        }
    }

    /** A dump that has not changed keeps its snapshot. */
    private static Map<Bytes, Snapshot> snapshots(Trace.Exchange exchange, Map<Bytes, Snapshot> before) {
        Map<Bytes, Snapshot> snapshots = new LinkedHashMap<>();
        for (Trace.Reading reading : exchange.state()) {
            if (Snapshot.isWhole(reading)) {
                Bytes key = reading.query().get(2);
                Snapshot earlier = before.get(key);
                if (earlier != null && earlier.dump().reply().equals(reading.reply())) {
                    snapshots.put(key, earlier);
                } else {
                    Snapshot.of(reading).ifPresent(snapshot -> snapshots.put(key, snapshot));
                }
            }
        }
        return snapshots;
    }

    private void test(int index, Bytes key, Snapshot snapshot) {
        for (StateRule rule : StateRule.values()) {
            for (Breach breach : rule.test(snapshot)) {
                if (rule == StateRule.LAG_IS_THE_BACKLOG && dictated.covers(key, groupOf(breach, snapshot))) {
                    log.tolerate(Tolerance.DICTATED_LAG, trace.script(), index);
                } else {
                    report(index, rule, breach, snapshot, Reply.Nil.BULK);
                }
            }
        }
    }

    /** The place of a breach in a group is {@code groups.N} and what follows. */
    private static Bytes groupOf(Breach breach, Snapshot snapshot) {
        return snapshot.groups()
                .get(Integer.parseInt(
                        breach.where().orElseThrow().path().parts().get(1)))
                .name();
    }

    private void test(int index, Transition change) {
        for (StepRule rule : StepRule.values()) {
            rule.test(change).ifPresent(breach -> report(index, rule, breach, change.after(), change.reply()));
        }
    }

    private void report(int index, Rule rule, Breach breach, Snapshot after, Reply reply) {
        Evidence evidence = new Evidence(
                breach.where().isPresent() ? after.dump().query() : List.of(),
                breach.where().map(Snapshot.Part::path).orElse(ReplyPath.WHOLE),
                breach.expected(),
                ReplyText.inline(breach.where().map(Snapshot.Part::reply).orElse(reply)),
                breach.explanation());
        String command = Shape.of(trace.script().steps().get(index)).command();
        Symptom symptom = new Symptom(CheckKind.INVARIANT, breach.field(), command, Identity.slug(rule.name()));
        found.add(new Mismatch(symptom, breach.severity(), rule.title(), index, evidence));
    }
}

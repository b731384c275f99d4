package dev.xcheck.check.invariant;

import dev.xcheck.check.CheckKind;
import dev.xcheck.check.DifferenceKind;
import dev.xcheck.check.Evidence;
import dev.xcheck.check.ExecutedCommands;
import dev.xcheck.check.Mismatch;
import dev.xcheck.check.Signature;
import dev.xcheck.check.StreamSnapshot;
import dev.xcheck.check.Suppressions;
import dev.xcheck.check.Tolerance;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.ReplyPath;
import dev.xcheck.script.RoundTrip;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import dev.xcheck.script.TransactionTracker;
import dev.xcheck.text.TextFormat;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The invariant check: tests every {@link Invariant} on a trace. */
public final class InvariantChecker {
    private final Trace trace;
    private final Suppressions log;
    private final OverriddenCounters overridden = new OverriddenCounters();
    private final TransactionTracker transactions = new TransactionTracker();
    private final Deque<ExecutedCommands.Executed> toFollow;

    /** The keys on which each group reader is blocked. */
    private final Map<Integer, List<Bytes>> blocked = new HashMap<>();

    /** Each key's PEXPIRETIME when it was last read. */
    private final Map<Bytes, Long> deadlines = new HashMap<>();

    private final List<Mismatch> found = new ArrayList<>();
    private Map<Bytes, StreamSnapshot> latest = Map.of();

    private InvariantChecker(Trace trace, Suppressions log) {
        this.trace = trace;
        this.log = log;
        this.toFollow = new ArrayDeque<>(ExecutedCommands.of(trace).commands());
    }

    /**
     * Every violation, in order. Keys are followed by name, so this ends where a script turns to other databases, or to
     * a copy that may have lost something.
     */
    public static List<Mismatch> check(Trace trace, Suppressions log) {
        InvariantChecker checker = new InvariantChecker(trace, log);
        for (int i = 0; i < trace.exchanges().size(); i++) {
            Step step = trace.script().steps().get(i);
            if (step instanceof Step.Command command
                    ? command.usesDatabases()
                    : step.roundTrip().filter(RoundTrip::follows).isPresent()) {
                break;
            }
            checker.follow(i, step, trace.exchanges().get(i));
        }
        return checker.found;
    }

    private void follow(int index, Step step, Trace.Exchange exchange) {
        // A blocked XREADGROUP runs again right after a write, so its effects show in that write's dump.
        List<Bytes> watched = blocked.values().stream().flatMap(List::stream).toList();
        noteReaders(step, exchange);
        Map<Bytes, StreamSnapshot> before = latest;
        transactions.follow(step);
        // A step that is only queued leaves every key as it was. After any other, a key that is not dumped is unknown.
        boolean queued = step instanceof Step.Command sent && transactions.isOpen(sent.client());
        if (!queued) {
            latest = snapshots(exchange, before);
        }
        while (!toFollow.isEmpty() && toFollow.peek().step() == index) {
            ExecutedCommands.Executed done = toFollow.remove();
            boolean alone = done.command().equals(step);
            overridden.follow(done, alone ? before : Map.of(), alone ? latest : Map.of());
        }
        if (queued || exchange.state().isEmpty()) {
            return;
        }
        latest.forEach((key, snapshot) -> {
            StreamSnapshot earlier = before.get(key);
            if (earlier == null
                    || !earlier.dump().reply().equals(snapshot.dump().reply())) {
                test(index, key, snapshot);
            }
        });
        if (step instanceof Step.Command command
                && exchange.reply().isPresent()
                && command.name().startsWith("X")) {
            for (Bytes key : command.keys()) {
                StreamSnapshot was = before.get(key);
                StreamSnapshot is = latest.get(key);
                if (was != null && is != null && !watched.contains(key) && !mayHaveExpired(key, exchange)) {
                    test(index, new StateTransition(command, exchange.reply().get(), was, is));
                }
            }
        }
        for (Trace.Observation read : exchange.state()) {
            if (read.database() == 0
                    && read.query().get(0).is("PEXPIRETIME")
                    && read.reply() instanceof Reply.Int deadline) {
                deadlines.put(read.query().get(1), deadline.value());
            }
        }
    }

    /** If so, the step may have made a new stream of that name. */
    private boolean mayHaveExpired(Bytes key, Trace.Exchange exchange) {
        long deadline = deadlines.getOrDefault(key, -1L);
        return deadline >= 0 && deadline <= exchange.clock().latest();
    }

    private void noteReaders(Step step, Trace.Exchange exchange) {
        exchange.woken().forEach(woken -> blocked.remove(woken.client()));
        if (step instanceof Step.Command command
                && exchange.reply().isEmpty()
                && command.name().equals("XREADGROUP")) {
            blocked.put(command.client(), command.keys());
        }
    }

    /** A dump that has not changed keeps its snapshot. */
    private static Map<Bytes, StreamSnapshot> snapshots(Trace.Exchange exchange, Map<Bytes, StreamSnapshot> before) {
        Map<Bytes, StreamSnapshot> snapshots = new LinkedHashMap<>();
        for (Trace.Observation observation : exchange.state()) {
            if (observation.database() == 0 && StreamSnapshot.isWhole(observation)) {
                Bytes key = observation.query().get(2);
                StreamSnapshot earlier = before.get(key);
                if (earlier != null && earlier.dump().reply().equals(observation.reply())) {
                    snapshots.put(key, earlier);
                } else {
                    StreamSnapshot.of(observation).ifPresent(snapshot -> snapshots.put(key, snapshot));
                }
            }
        }
        return snapshots;
    }

    private void test(int index, Bytes key, StreamSnapshot snapshot) {
        for (StateInvariant rule : StateInvariant.values()) {
            for (Violation violation : rule.test(snapshot)) {
                if (rule == StateInvariant.LAG_IS_THE_BACKLOG && overridden.covers(key, groupOf(violation, snapshot))) {
                    log.tolerate(Tolerance.DICTATED_LAG, trace.script(), index);
                } else {
                    report(index, rule, violation, snapshot, Reply.Nil.BULK);
                }
            }
        }
    }

    /** The path of a violation within a group begins with {@code groups.N}. */
    private static Bytes groupOf(Violation violation, StreamSnapshot snapshot) {
        return snapshot.groups()
                .get(Integer.parseInt(
                        violation.where().orElseThrow().path().parts().get(1)))
                .name();
    }

    private void test(int index, StateTransition change) {
        for (StepInvariant rule : StepInvariant.values()) {
            rule.test(change).ifPresent(violation -> report(index, rule, violation, change.after(), change.reply()));
        }
    }

    private void report(int index, Invariant rule, Violation violation, StreamSnapshot after, Reply reply) {
        Evidence evidence = violation
                .where()
                .map(part -> violation.evidence(after.dump().query(), part.path(), part.reply()))
                .orElseGet(() -> violation.evidence(List.of(), ReplyPath.WHOLE, reply));
        String command = trace.script().steps().get(index).name();
        Signature signature = new Signature(
                CheckKind.INVARIANT,
                violation.field(),
                command,
                new DifferenceKind.Other(TextFormat.slug(rule.name())));
        found.add(new Mismatch(signature, violation.severity(), rule.title(), index, evidence));
    }
}

package dev.xcheck.check;

import dev.xcheck.finding.CheckKind;
import dev.xcheck.finding.Identity;
import dev.xcheck.finding.Mismatch;
import dev.xcheck.finding.Mismatch.Evidence;
import dev.xcheck.finding.Shape;
import dev.xcheck.finding.Symptom;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.ReplyPath;
import dev.xcheck.script.ReplyText;
import dev.xcheck.script.Role;
import dev.xcheck.script.Step;
import dev.xcheck.script.Syntax;
import dev.xcheck.script.Trace;
import dev.xcheck.script.Transactions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The invariant check: holds a server's answers to every {@link Rule}, and reports each broken one once. */
final class Invariants {
    /** With these a script dictates the counters behind lag, and a server cannot know that they are true. */
    private static final List<String> DICTATING = List.of("ENTRIESREAD", "ENTRIESADDED", "MAXDELETEDID");

    private final Set<Rule> dropped = new HashSet<>();
    private final Set<Integer> blocked = new HashSet<>();
    private final Transactions transactions = new Transactions();
    private final List<Mismatch> found = new ArrayList<>();
    private Map<Bytes, Snapshot> latest = Map.of();

    private Invariants() {}

    /** Leaves out the breaches that are the work of defects which the profile has: those are reported by name. */
    static List<Mismatch> judge(Trace trace, Profile profile) {
        Invariants invariants = new Invariants();
        for (int i = 0; i < trace.exchanges().size(); i++) {
            invariants.follow(
                    i, trace.script().steps().get(i), trace.exchanges().get(i));
        }
        invariants.found.removeIf(breach -> Imitation.accountsFor(breach, trace, profile));
        return invariants.found;
    }

    private void follow(int index, Step step, Trace.Exchange exchange) {
        // A blocked group reader runs again on the heels of a write, and its work shows in the same dump.
        boolean alone = blocked.isEmpty() && !transactions.anyOpen();
        noteClients(step, exchange);
        if (exchange.state().isEmpty()) {
            return;
        }
        Map<Bytes, Snapshot> before = latest;
        latest = new HashMap<>();
        for (Trace.Reading reading : exchange.state()) {
            if (Snapshot.isWhole(reading)) {
                take(index, step, reading, before);
            }
        }
        if (alone
                && step instanceof Step.Command command
                && exchange.reply().isPresent()
                && command.name().startsWith("X")) {
            for (Bytes key : Syntax.keys(command)) {
                Snapshot was = before.get(key);
                Snapshot is = latest.get(key);
                if (was != null && is != null) {
                    test(
                            index,
                            command,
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

    private void noteClients(Step step, Trace.Exchange exchange) {
        transactions.follow(step);
        exchange.woken().forEach(woken -> blocked.remove(woken.client()));
        if (step instanceof Step.Command command) {
            if (exchange.reply().isEmpty()) {
                blocked.add(command.client());
            } else if (!(exchange.reply().get() instanceof Reply.Failure) && dictatesCounters(command)) {
                dropped.add(StateRule.LAG_IS_THE_BACKLOG);
            }
        }
    }

    private static boolean dictatesCounters(Step.Command command) {
        return (command.name().startsWith("XGROUP") || command.name().equals("XSETID"))
                && command.words(Role.OPTION).stream().anyMatch(option -> DICTATING.contains(option.keyword()));
    }

    private void take(int index, Step step, Trace.Reading reading, Map<Bytes, Snapshot> before) {
        Bytes key = reading.query().get(2);
        Snapshot earlier = before.get(key);
        if (earlier != null && earlier.dump().reply().equals(reading.reply())) {
            latest.put(key, earlier);
            return;
        }
        Snapshot.of(reading).ifPresent(snapshot -> {
            latest.put(key, snapshot);
            for (StateRule rule : StateRule.values()) {
                rule.test(snapshot).ifPresent(breach -> report(index, step, rule, breach, snapshot, Reply.Nil.BULK));
            }
        });
    }

    private void test(int index, Step step, Transition change) {
        for (StepRule rule : StepRule.values()) {
            rule.test(change).ifPresent(breach -> report(index, step, rule, breach, change.after(), change.reply()));
        }
    }

    private void report(int index, Step step, Rule rule, Breach breach, Snapshot after, Reply reply) {
        if (dropped.add(rule)) {
            Evidence evidence = new Evidence(
                    breach.where().isPresent() ? after.dump().query() : List.of(),
                    breach.where().map(Snapshot.Part::path).orElse(ReplyPath.WHOLE),
                    breach.expected(),
                    ReplyText.inline(breach.where().map(Snapshot.Part::reply).orElse(reply)),
                    breach.explanation());
            Symptom symptom = new Symptom(
                    CheckKind.INVARIANT, breach.field(), Shape.of(step).command(), Identity.slug(rule.name()));
            found.add(new Mismatch(symptom, breach.severity(), rule.title(), index, evidence));
        }
    }
}

package dev.xcheck.check.invariant;

import dev.xcheck.check.CheckKind;
import dev.xcheck.check.DifferenceKind;
import dev.xcheck.check.Evidence;
import dev.xcheck.check.Mismatch;
import dev.xcheck.check.Signature;
import dev.xcheck.check.StreamSnapshot;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.StreamId;
import dev.xcheck.script.ReplyPath;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Checks a trim whose result depends on storage layout, such as {@code MAXLEN ~}, against its documented bounds. That
 * is all that can be required of another implementation.
 */
public final class PortableTrimChecker {
    private static final List<StepInvariant> RULES = List.of(
            StepInvariant.TRIM_STOPS_AT_THRESHOLD,
            StepInvariant.REPLY_COUNTS_REMOVALS,
            StepInvariant.ACKED_SPARES_REFERENCED);

    private static final DifferenceKind OUT_OF_BOUNDS = new DifferenceKind.Other("out of bounds");

    private PortableTrimChecker() {}

    /** The first bound that this step violates. The step must be such a trim, and must have succeeded. {@code earlier} is the last dump of its key.
     */
    public static Optional<Mismatch> check(Trace trace, int index, List<Trace.Observation> earlier) {
        Step.Command command = (Step.Command) trace.script().steps().get(index);
        Trace.Exchange exchange = trace.exchanges().get(index);
        Bytes key = command.words().get(1);

        StateTransition change = new StateTransition(
                command,
                exchange.reply()
                        .map(reply -> reply instanceof Reply.Status id ? new Reply.Bulk(id.text()) : reply)
                        .orElseThrow(),
                snapshot(earlier, key),
                snapshot(exchange.state(), key));
        return RULES.stream()
                .flatMap(rule -> rule.test(change).stream())
                .findFirst()
                .or(() -> takesOldest(change))
                .or(() -> keepsToLimit(change))
                .map(violation -> describe(change, index, violation));
    }

    private static Optional<Violation> takesOldest(StateTransition change) {
        List<StreamId> left = change.after().entries();
        return change.removed().stream()
                .filter(id -> !change.has("ACKED") && !left.isEmpty() && id.isAbove(left.get(0)))
                .findFirst()
                .flatMap(id -> Violation.at(
                        change.after().stream().get("entries"),
                        "entry " + id + " among them",
                        "a trim takes the oldest entries"));
    }

    private static Optional<Violation> keepsToLimit(StateTransition change) {
        return change.valueOf("LIMIT")
                .map(limit -> limit.integer().orElse(0))
                .filter(limit -> limit > 0 && change.removed().size() > limit)
                .flatMap(limit -> Violation.at(
                        change.after().stream().get("entries"),
                        "at most " + limit + " entries fewer",
                        "LIMIT says so"));
    }

    private static Mismatch describe(StateTransition change, int index, Violation violation) {
        boolean inState = violation.where().isPresent();
        String name = change.command().name();
        Trace.Observation dump = change.after().dump();
        Signature signature =
                new Signature(inState ? CheckKind.STATE : CheckKind.REPLY, violation.field(), name, OUT_OF_BOUNDS);
        Evidence evidence = violation.evidence(
                inState ? dump.query() : List.of(), ReplyPath.WHOLE, inState ? dump.reply() : change.reply());
        return new Mismatch(
                signature, violation.severity(), name + " trims outside its documented bounds", index, evidence);
    }

    /** Builds a snapshot from the portable queries: the entries, and each group's position and PEL. */
    private static StreamSnapshot snapshot(List<Trace.Observation> observations, Bytes key) {
        Trace.Observation entries = find(observations, "XRANGE", key);
        List<Reply> groups = new ArrayList<>();
        for (Reply group : find(observations, "XINFO", "GROUPS", key).reply().items()) {
            if (ReplyPath.field(group, "name").orElse(null) instanceof Reply.Bulk name) {
                Reply records =
                        find(observations, "XPENDING", key, name.value()).reply();
                groups.add(map(
                        "last-delivered-id",
                        ReplyPath.field(group, "last-delivered-id").orElse(Reply.Nil.BULK),
                        "pending",
                        records));
            }
        }
        StreamSnapshot.Part stream = new StreamSnapshot.Part(
                () -> ReplyPath.WHOLE, map("entries", entries.reply(), "groups", new Reply.Array(groups)));
        return new StreamSnapshot(entries, stream, stream.ids("entries"), stream.parts("groups"));
    }

    private static Trace.Observation find(List<Trace.Observation> observations, Object... start) {
        return observations.stream()
                .filter(observation -> Collections.indexOfSubList(observation.query(), Bytes.list(start)) == 0)
                .findFirst()
                .orElse(new Trace.Observation(Bytes.list(start), new Reply.Array(List.of())));
    }

    private static Reply map(String name, Reply value, String otherName, Reply otherValue) {
        return new Reply.Array(
                List.of(new Reply.Bulk(new Bytes(name)), value, new Reply.Bulk(new Bytes(otherName)), otherValue));
    }
}

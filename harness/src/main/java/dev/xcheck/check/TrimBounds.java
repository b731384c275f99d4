package dev.xcheck.check;

import dev.xcheck.finding.CheckKind;
import dev.xcheck.finding.Mismatch;
import dev.xcheck.finding.Shape;
import dev.xcheck.finding.Symptom;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.StreamId;
import dev.xcheck.script.ReplyPath;
import dev.xcheck.script.ReplyText;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * What the documentation promises of a trim whose result depends on storage layout, which is all that can be asked of
 * a server at the portable level.
 */
final class TrimBounds {
    private static final List<StepRule> RULES =
            List.of(StepRule.TRIM_STOPS_AT_THRESHOLD, StepRule.REPLY_COUNTS_REMOVALS, StepRule.ACKED_SPARES_REFERENCED);

    private TrimBounds() {}

    static boolean appliesTo(Step step) {
        Shape shape = Shape.of(step);
        return (shape.command().equals("XADD") || shape.command().equals("XTRIM"))
                && (shape.keywords().contains("~") || shape.keywords().contains("ACKED"));
    }

    /** The first promise that this step, which is such a trim and was not refused, has broken. */
    static Optional<Mismatch> judge(Trace trace, int index) {
        Step.Command command = (Step.Command) trace.script().steps().get(index);
        Trace.Exchange exchange = trace.exchanges().get(index);
        Bytes key = command.words().get(1);
        List<Trace.Reading> earlier =
                index == 0 ? List.of() : trace.exchanges().get(index - 1).state();
        if (exchange.state().isEmpty() || (index > 0 && earlier.isEmpty())) {
            return Optional.empty();
        }
        Transition change = new Transition(
                command.name(),
                command.words(),
                command.roles(),
                exchange.reply().orElseThrow(),
                snapshot(earlier, key),
                snapshot(exchange.state(), key));
        return RULES.stream()
                .flatMap(rule -> rule.test(change).stream())
                .findFirst()
                .or(() -> takesOldest(change))
                .or(() -> keepsToLimit(change))
                .map(breach -> describe(change, index, breach));
    }

    private static Optional<Breach> takesOldest(Transition change) {
        List<StreamId> left = change.after().entries();
        return change.removed().stream()
                .filter(id -> !change.has("ACKED") && !left.isEmpty() && id.isAbove(left.get(0)))
                .findFirst()
                .flatMap(id -> Breach.at(
                        change.after().stream().get("entries"),
                        "entry " + id + " among them",
                        "a trim takes the oldest entries"));
    }

    private static Optional<Breach> keepsToLimit(Transition change) {
        return change.valueOf("LIMIT")
                .map(limit -> limit.integer().orElse(0))
                .filter(limit -> limit > 0 && change.removed().size() > limit)
                .flatMap(limit -> Breach.at(
                        change.after().stream().get("entries"),
                        "at most " + limit + " entries fewer",
                        "LIMIT says so"));
    }

    private static Mismatch describe(Transition change, int index, Breach breach) {
        boolean inState = breach.where().isPresent();
        return new Mismatch(
                new Symptom(
                        inState ? CheckKind.STATE : CheckKind.REPLY, breach.field(), change.command(), "out of bounds"),
                breach.severity(),
                change.command() + " trims outside its documented bounds",
                index,
                new Mismatch.Evidence(
                        inState ? change.after().dump().query() : List.of(),
                        ReplyPath.WHOLE,
                        breach.expected(),
                        ReplyText.inline(inState ? change.after().dump().reply() : change.reply()),
                        breach.explanation()));
    }

    /** The entries, and each group's position and records, put together as a whole dump has them. */
    private static Snapshot snapshot(List<Trace.Reading> readings, Bytes key) {
        Trace.Reading entries = find(readings, new Bytes("XRANGE"), key);
        List<Reply> groups = new ArrayList<>();
        for (Reply group : find(readings, new Bytes("XINFO"), new Bytes("GROUPS"), key)
                .reply()
                .items()) {
            if (ReplyPath.field(group, "name").orElse(null) instanceof Reply.Bulk name) {
                Reply records =
                        find(readings, new Bytes("XPENDING"), key, name.value()).reply();
                groups.add(map(
                        "last-delivered-id",
                        ReplyPath.field(group, "last-delivered-id").orElse(Reply.Nil.BULK),
                        "pending",
                        records));
            }
        }
        Snapshot.Part stream = new Snapshot.Part(
                () -> ReplyPath.WHOLE, map("entries", entries.reply(), "groups", new Reply.Array(groups)));
        return new Snapshot(entries, stream, stream.ids("entries"), stream.parts("groups"));
    }

    private static Trace.Reading find(List<Trace.Reading> readings, Bytes... start) {
        return readings.stream()
                .filter(reading -> Collections.indexOfSubList(reading.query(), List.of(start)) == 0)
                .findFirst()
                .orElse(new Trace.Reading(List.of(start), new Reply.Array(List.of())));
    }

    private static Reply map(String name, Reply value, String otherName, Reply otherValue) {
        return new Reply.Array(
                List.of(new Reply.Bulk(new Bytes(name)), value, new Reply.Bulk(new Bytes(otherName)), otherValue));
    }
}

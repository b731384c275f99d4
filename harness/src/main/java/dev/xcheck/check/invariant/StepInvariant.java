package dev.xcheck.check.invariant;

import dev.xcheck.check.Difference;
import dev.xcheck.check.StreamSnapshot;
import dev.xcheck.check.StreamSnapshot.Part;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.StreamId;
import dev.xcheck.script.Step;
import dev.xcheck.script.syntax.CommandFlag;
import dev.xcheck.script.syntax.Role;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Invariants between a command, its reply, and the stream before and after it. */
enum StepInvariant implements Invariant {
    READS_CHANGE_NOTHING("A refused or read-only command changes the stream", StepInvariant::readsChangeNothing),
    ADDED_ID_IS_NEW("XADD gives an ID that is not above the last", StepInvariant::addedIdIsNew),
    ONLY_DELETES_REMOVE("An entry goes without being deleted or trimmed", StepInvariant::onlyDeletesRemove),
    REPLY_COUNTS_REMOVALS("The reply is not the number of entries removed", StepInvariant::replyCountsRemovals),
    REPLY_COUNTS_ACKS("The reply is not the number of records acknowledged", StepInvariant::replyCountsAcks),
    ACKED_SPARES_REFERENCED("ACKED removes an entry that a group still needs", StepInvariant::ackedSparesReferenced),
    DELREF_LEAVES_NO_RECORD("DELREF leaves a record of an entry that it removed", StepInvariant::delrefLeavesNoRecord),
    KEEPREF_KEEPS_RECORDS(
            "A delete or trim without DELREF removes a pending record", StepInvariant::keeprefKeepsRecords),
    TRIM_MEETS_THRESHOLD("An exact trim stops short of its threshold", StepInvariant::trimMeetsThreshold),
    TRIM_STOPS_AT_THRESHOLD("A trim goes past its threshold", StepInvariant::trimStopsAtThreshold),
    POSITION_ONLY_ADVANCES("A read or a claim moves its group back", StepInvariant::positionOnlyAdvances),
    RETRY_ADDS_NOTHING(
            "An idempotent XADD is neither one new entry nor a duplicate that changes none",
            StepInvariant::retryAddsNothing),
    RECORDS_STAY_PENDING("XNACK or a read removes a pending record", StepInvariant::recordsStayPending),
    CLAIM_TAKES_ONLY_IDLE("XREADGROUP CLAIM takes an entry that is not idle enough", StepInvariant::claimTakesOnlyIdle);

    private final String title;

    @SuppressWarnings("ImmutableEnumChecker") // The functions hold no state.
    private final Function<StateTransition, Optional<Violation>> test;

    StepInvariant(String title, Function<StateTransition, Optional<Violation>> test) {
        this.title = title;
        this.test = test;
    }

    @Override
    public String title() {
        return title;
    }

    Optional<Violation> test(StateTransition change) {
        return test.apply(change);
    }

    private static Optional<Violation> readsChangeNothing(StateTransition change) {
        if (!change.isRefused() && !change.is(CommandFlag.READ_ONLY)) {
            return Optional.empty();
        }
        return Difference.betweenDumps(
                        change.before().dump().reply(), change.after().dump().reply())
                .stream()
                .filter(difference ->
                        !(StreamSnapshot.SWEPT.contains(difference.field()) && change.growth(difference.field()) < 0))
                .findFirst()
                .flatMap(difference -> Violation.at(
                        new Part(difference::path, difference.actual()),
                        difference.expected().toString(),
                        "that was its value before the command"));
    }

    private static Optional<Violation> addedIdIsNew(StateTransition change) {
        StreamId last = change.before().stream().id("last-generated-id");
        return change.is("XADD")
                        && !change.isDuplicate()
                        && !StreamSnapshot.toId(change.reply()).isAbove(last)
                ? Violation.inReply("an ID above " + last, "that was last-generated-id")
                : Optional.empty();
    }

    private static Optional<Violation> onlyDeletesRemove(StateTransition change) {
        boolean mayRemove = change.is(CommandFlag.DELETES_ENTRIES) || change.has("MAXLEN") || change.has("MINID");
        return mayRemove || change.removed().isEmpty()
                ? Optional.empty()
                : missing(change, change.removed().get(0), "the command neither deletes nor trims");
    }

    private static Optional<Violation> replyCountsRemovals(StateTransition change) {
        return change.is("XDEL", "XTRIM")
                ? replyIs(change, change.removed().size(), "that many entries went")
                : Optional.empty();
    }

    private static Optional<Violation> replyCountsAcks(StateTransition change) {
        return change.is("XACK")
                ? replyIs(
                        change,
                        records(change, change.before()) - records(change, change.after()),
                        "that many records went")
                : Optional.empty();
    }

    private static int records(StateTransition change, StreamSnapshot snapshot) {
        return change.group(snapshot)
                .map(group -> group.value("pending").items().size())
                .orElse(0);
    }

    private static Optional<Violation> replyIs(StateTransition change, int count, String why) {
        return change.reply().equals(new Reply.Int(count)) ? Optional.empty() : Violation.inReply(count, why);
    }

    private static Optional<Violation> ackedSparesReferenced(StateTransition change) {
        for (StreamId removed : change.has("ACKED") ? change.removed() : List.<StreamId>of()) {
            for (Part group : change.after().groups()) {
                // Servers differ in whether the group that XACKDEL names must have reached the entry.
                if (removed.isAbove(group.id("last-delivered-id"))
                        && !change.command().words(Role.GROUP).contains(group.name())) {
                    return missing(
                            change,
                            removed,
                            "it is above " + group.get("last-delivered-id").path());
                }
                if (group.ids("pending").contains(removed)) {
                    return missing(
                            change,
                            removed,
                            "it is still listed in " + group.get("pending").path());
                }
            }
        }
        return Optional.empty();
    }

    private static Optional<Violation> delrefLeavesNoRecord(StateTransition change) {
        List<StreamId> removed = change.has("DELREF") ? change.removed() : List.of();
        return change.after().groups().stream()
                .filter(group -> !removed.isEmpty() && !Collections.disjoint(group.ids("pending"), removed))
                .findFirst()
                .flatMap(group ->
                        Violation.at(group.get("pending"), "no record for " + removed, "DELREF removed those entries"));
    }

    private static Optional<Violation> keeprefKeepsRecords(StateTransition change) {
        if (!change.is("XADD", "XTRIM", "XDEL", "XDELEX") || change.has("DELREF")) {
            return Optional.empty();
        }
        List<Part> before = change.before().groups();
        List<Part> after = change.after().groups();
        for (int i = 0; i < Math.min(before.size(), after.size()); i++) {
            if (!before.get(i).value("pending").equals(after.get(i).value("pending"))) {
                return Violation.at(
                        after.get(i).get("pending"),
                        "the records for " + before.get(i).ids("pending") + ", unchanged",
                        "only DELREF touches them");
            }
        }
        return Optional.empty();
    }

    private static Optional<Violation> trimMeetsThreshold(StateTransition change) {
        List<StreamId> left = change.after().entries();
        if (!change.is("XADD", "XTRIM")
                || change.isDuplicate()
                || change.has("~")
                || change.has("ACKED")
                || left.isEmpty()) {
            return Optional.empty();
        }
        Part entries = change.after().stream().get("entries");
        return maxLength(change)
                .filter(most -> left.size() > most)
                .flatMap(most -> Violation.at(entries, "at most " + most + " entries", "MAXLEN says so"))
                .or(() -> minId(change)
                        .filter(left.get(0)::isBelow)
                        .flatMap(least -> Violation.at(entries, "no entry below " + least, "MINID says so")));
    }

    private static Optional<Violation> trimStopsAtThreshold(StateTransition change) {
        List<StreamId> removed = change.is("XADD", "XTRIM") ? change.removed() : List.of();
        if (removed.isEmpty()) {
            return Optional.empty();
        }
        StreamId newest = removed.get(removed.size() - 1);
        return maxLength(change)
                .filter(most -> change.after().entries().size() < most)
                .flatMap(most -> missing(change, newest, "MAXLEN allows " + most + " entries"))
                .or(() -> minId(change)
                        .filter(least -> !newest.isBelow(least))
                        .flatMap(least -> missing(change, newest, "it is not below MINID " + least)));
    }

    private static Optional<Long> maxLength(StateTransition change) {
        return change.valueOf("MAXLEN").map(Bytes::integer).map(number -> number.orElse(0));
    }

    private static Optional<StreamId> minId(StateTransition change) {
        return change.valueOf("MINID").flatMap(word -> StreamId.parse(word, 0));
    }

    private static Optional<Violation> positionOnlyAdvances(StateTransition change) {
        Step.Command command = change.command();
        if (change.isRefused()
                || command.is(CommandFlag.READ_ONLY)
                || !command.roles().contains(Role.GROUP)
                || command.name().startsWith("XGROUP")) {
            return Optional.empty();
        }
        StreamId was = change.group(change.before())
                .map(group -> group.id("last-delivered-id"))
                .orElse(StreamId.MIN);
        return change.group(change.after())
                .filter(group -> group.id("last-delivered-id").isBelow(was))
                .flatMap(group -> Violation.at(
                        group.get("last-delivered-id"), "at least " + was, "only XGROUP SETID moves a group back"));
    }

    private static Optional<Violation> retryAddsNothing(StateTransition change) {
        if (!change.isIdempotentAdd()) {
            return Optional.empty();
        }
        if (change.isDuplicate()) {
            return change.before().entries().equals(change.after().entries())
                    ? Optional.empty()
                    : Violation.at(
                            change.after().stream().get("entries"),
                            "the entries " + change.before().entries(),
                            "a duplicate neither adds nor trims");
        }
        return change.growth("iids-added") == 1
                ? Optional.empty()
                : Violation.at(
                        change.after().stream().get("iids-added"),
                        change.before().stream().number("iids-added").orElse(0) + 1,
                        "the add was not counted as a duplicate");
    }

    private static Optional<Violation> recordsStayPending(StateTransition change) {
        if (!change.is(CommandFlag.KEEPS_RECORDS)) {
            return Optional.empty();
        }
        List<StreamId> were =
                change.group(change.before()).map(group -> group.ids("pending")).orElse(List.of());
        return change.group(change.after())
                .filter(group -> !new HashSet<>(group.ids("pending")).containsAll(were))
                .flatMap(group -> Violation.at(
                        group.get("pending"),
                        "records for " + were + " among them",
                        "the command acknowledges nothing"));
    }

    private static Optional<Violation> claimTakesOnlyIdle(StateTransition change) {
        long minIdle = change.is("XREADGROUP")
                ? change.valueOf("CLAIM").map(word -> word.integer().orElse(0)).orElse(0L)
                : 0;
        return minIdle > 0 && holdsFreshClaim(change.reply(), minIdle)
                ? Violation.inReply("no entry that was idle for less than " + minIdle + " ms", "CLAIM says so")
                : Optional.empty();
    }

    /** A row has an ID, fields, an idle time and a delivery count. A new entry has 0 for both numbers. */
    private static boolean holdsFreshClaim(Reply reply, long minIdle) {
        List<Reply> row = reply.items();
        if (row.size() == 4 && row.get(2) instanceof Reply.Int idle && row.get(3) instanceof Reply.Int count) {
            return idle.value() < minIdle && (idle.value() != 0 || count.value() != 0);
        }
        return row.stream().anyMatch(item -> holdsFreshClaim(item, minIdle));
    }

    private static Optional<Violation> missing(StateTransition change, StreamId id, String why) {
        return Violation.at(change.after().stream().get("entries"), "entry " + id + " among them", why);
    }
}

package dev.xcheck.check.invariant;

import dev.xcheck.check.StreamSnapshot;
import dev.xcheck.check.StreamSnapshot.Part;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.StreamId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Invariants of one XINFO STREAM FULL reply. */
enum StateInvariant implements Invariant {
    LENGTH_COUNTS_ENTRIES(
            "length is not the number of entries", snapshot -> counts(snapshot.stream(), "length", "entries")),
    ENTRIES_ASCEND("Entries are out of order", snapshot -> ascend(snapshot.stream(), "entries", snapshot.entries())),
    LAST_ID_COVERS_ENTRIES("An entry is above last-generated-id", StateInvariant::lastIdCoversEntries),
    LAST_ID_COVERS_DELETIONS("max-deleted-entry-id is above last-generated-id", StateInvariant::lastIdCoversDeletions),
    FIRST_ID_IS_RECORDED("recorded-first-entry-id is not the first entry", StateInvariant::firstIdIsRecorded),
    ADDED_COVERS_LENGTH("entries-added is below the length", StateInvariant::addedCoversLength),
    PEL_COUNT_COUNTS_RECORDS("pel-count is not the number of pending records", StateInvariant::pelCounts),
    RECORDS_ASCEND(
            "Pending records are out of order", (snapshot, group) -> ascend(group, "pending", group.ids("pending"))),
    RECORDS_HAVE_ONE_OWNER("A group and its consumers list different records", StateInvariant::oneOwner),
    NACKED_COUNT_COUNTS_OWNERLESS(
            "nacked-count is not the number of records without an owner", StateInvariant::nackedCountCountsOwnerless),
    TRACKED_IDS_ARE_BOUNDED(
            "More idempotent IDs are tracked than were added, or than idmp-maxsize allows",
            StateInvariant::trackedIdsAreBounded),
    LAG_IS_NOT_NEGATIVE("lag is negative", StateInvariant::lagIsNotNegative),
    LAG_IS_THE_BACKLOG("lag is not the number of entries left to read", StateInvariant::lagIsTheBacklog);

    private static final Reply NOBODY = new Reply.Bulk(Bytes.EMPTY);

    private final String title;

    @SuppressWarnings("ImmutableEnumChecker") // The functions hold no state.
    private final Function<StreamSnapshot, List<Violation>> test;

    /** A rule about the stream as a whole. */
    StateInvariant(String title, Function<StreamSnapshot, Optional<Violation>> test) {
        this.title = title;
        this.test = snapshot -> test.apply(snapshot).map(List::of).orElse(List.of());
    }

    /** A rule about each group. */
    StateInvariant(String title, BiFunction<StreamSnapshot, Part, Optional<Violation>> test) {
        this.title = title;
        this.test = snapshot -> {
            List<Violation> violations = new ArrayList<>(0);
            for (Part group : snapshot.groups()) {
                test.apply(snapshot, group).ifPresent(violations::add);
            }
            return violations;
        };
    }

    @Override
    public String title() {
        return title;
    }

    List<Violation> test(StreamSnapshot snapshot) {
        return test.apply(snapshot);
    }

    private static Optional<Violation> counts(Part holder, String counter, String list) {
        int listed = holder.value(list).items().size();
        return holder.number(counter).orElse(listed) == listed
                ? Optional.empty()
                : Violation.at(holder.get(counter), listed, "the list '" + list + "' beside it has that many");
    }

    private static Optional<Violation> ascend(Part holder, String list, List<StreamId> ids) {
        for (int i = 1; i < ids.size(); i++) {
            if (!ids.get(i).isAbove(ids.get(i - 1))) {
                return Violation.at(holder.get(list), "ascending IDs", ids.get(i) + " follows " + ids.get(i - 1));
            }
        }
        return Optional.empty();
    }

    private static Optional<Violation> lastIdCoversEntries(StreamSnapshot snapshot) {
        List<StreamId> entries = snapshot.entries();
        return lastIdCovers(snapshot, entries.isEmpty() ? StreamId.MIN : entries.get(entries.size() - 1), "is listed");
    }

    private static Optional<Violation> lastIdCoversDeletions(StreamSnapshot snapshot) {
        return lastIdCovers(snapshot, snapshot.stream().id("max-deleted-entry-id"), "is said to have been deleted");
    }

    private static Optional<Violation> lastIdCovers(StreamSnapshot snapshot, StreamId id, String why) {
        return id.isAbove(snapshot.stream().id("last-generated-id"))
                ? Violation.at(snapshot.stream().get("last-generated-id"), "at least " + id, "entry " + id + " " + why)
                : Optional.empty();
    }

    private static Optional<Violation> firstIdIsRecorded(StreamSnapshot snapshot) {
        StreamId first =
                snapshot.entries().isEmpty() ? StreamId.MIN : snapshot.entries().get(0);
        return snapshot.stream().id("recorded-first-entry-id").equals(first)
                ? Optional.empty()
                : Violation.at(
                        snapshot.stream().get("recorded-first-entry-id"),
                        first,
                        "it is the first ID listed, or 0-0 if there is none");
    }

    private static Optional<Violation> addedCoversLength(StreamSnapshot snapshot) {
        int length = snapshot.entries().size();
        return snapshot.stream().number("entries-added").orElse(length) >= length
                ? Optional.empty()
                : Violation.at(
                        snapshot.stream().get("entries-added"), "at least " + length, "every entry listed was added");
    }

    private static Optional<Violation> pelCounts(StreamSnapshot snapshot, Part group) {
        Optional<Violation> violation = counts(group, "pel-count", "pending");
        for (Part consumer : group.parts("consumers")) {
            violation = violation.or(() -> counts(consumer, "pel-count", "pending"));
        }
        return violation;
    }

    private static Optional<Violation> oneOwner(StreamSnapshot snapshot, Part group) {
        List<StreamId> owned = owned(group);
        List<StreamId> listed = group.ids("pending");
        listed.removeAll(ownerless(group));
        return owned.equals(listed)
                ? Optional.empty()
                : Violation.at(group.get("pending"), "records for " + owned, "those are what its consumers own");
    }

    private static List<StreamId> owned(Part group) {
        List<StreamId> owned = new ArrayList<>();
        group.parts("consumers").forEach(consumer -> owned.addAll(consumer.ids("pending")));
        Collections.sort(owned);
        return owned;
    }

    /** The records that XNACK has released. They show an empty owner, which can also be a consumer's name. */
    private static List<StreamId> ownerless(Part group) {
        List<StreamId> ids = new ArrayList<>(0);
        for (Reply row : group.value("pending").items()) {
            if (row.items().size() > 1 && row.items().get(1).equals(NOBODY)) {
                ids.add(StreamSnapshot.toId(row.items().get(0)));
            }
        }
        if (ids.isEmpty() || group.number("nacked-count").isEmpty()) {
            return List.of();
        }
        ids.removeAll(owned(group));
        return ids;
    }

    private static Optional<Violation> nackedCountCountsOwnerless(StreamSnapshot snapshot, Part group) {
        int ownerless = ownerless(group).size();
        return group.number("nacked-count").orElse(ownerless) == ownerless
                ? Optional.empty()
                : Violation.at(
                        group.get("nacked-count"), ownerless, "that many of the group's records belong to no consumer");
    }

    private static Optional<Violation> trackedIdsAreBounded(StreamSnapshot snapshot) {
        Part stream = snapshot.stream();
        long tracked = stream.number("iids-tracked").orElse(0);
        long most = tracked == 0
                ? 0
                : Math.min(
                        stream.number("iids-added").orElse(0),
                        stream.number("pids-tracked").orElse(0)
                                * stream.number("idmp-maxsize").orElse(0));
        return tracked <= most
                ? Optional.empty()
                : Violation.at(
                        stream.get("iids-tracked"),
                        "at most " + most,
                        "each was counted in iids-added, and each producer keeps idmp-maxsize at most");
    }

    private static Optional<Violation> lagIsNotNegative(StreamSnapshot snapshot, Part group) {
        return group.number("lag").orElse(0) >= 0
                ? Optional.empty()
                : Violation.at(group.get("lag"), "nil, or 0 or more", "lag counts entries that wait to be delivered");
    }

    private static Optional<Violation> lagIsTheBacklog(StreamSnapshot snapshot, Part group) {
        StreamId position = group.id("last-delivered-id");
        long backlog = snapshot.backlog(group);
        long lag = group.number("lag").orElse(backlog);
        return lag == backlog || lag < 0
                ? Optional.empty()
                : Violation.at(
                        group.get("lag"),
                        backlog + ", or nil",
                        "that many of the entries listed are above the group's last-delivered-id, " + position);
    }
}

package dev.xcheck.model.command;

import static java.util.Objects.requireNonNull;

import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.PendingEntry;
import dev.xcheck.model.state.StreamId;
import java.util.List;

/** The commands by which a primary passes on a read's or a claim's effects, which a replica could not work out itself. */
record Propagation(KeyedGroup target, Context context) {
    private static final Bytes XCLAIM = Bytes.of("XCLAIM");
    private static final Bytes XGROUP = Bytes.of("XGROUP");
    private static final Bytes FORCE = Bytes.of("FORCE");
    private static final Bytes JUSTID = Bytes.of("JUSTID");
    private static final Bytes TIME = Bytes.of("TIME");
    private static final Bytes RETRYCOUNT = Bytes.of("RETRYCOUNT");
    private static final Bytes LASTID = Bytes.of("LASTID");

    /** A new consumer. */
    void consumer(Bytes name) {
        context.propagate(List.of(XGROUP, Bytes.of("CREATECONSUMER"), target.key(), groupName(), name));
    }

    /** The ID's pending record, as it is now. */
    void record(StreamId id) {
        record(id, target.group().position());
    }

    /** The same, with the least position that the group is to have. */
    void record(StreamId id, StreamId position) {
        PendingEntry record = requireNonNull(target.group().pending().get(id));
        context.propagate(List.of(
                XCLAIM,
                target.key(),
                groupName(),
                requireNonNull(record.owner()),
                Bytes.of(0),
                id.bytes(),
                FORCE,
                JUSTID,
                TIME,
                Bytes.of(record.deliveryTime()),
                RETRYCOUNT,
                Bytes.of(record.deliveryCount()),
                LASTID,
                position.bytes()));
    }

    void acknowledgement(StreamId id) {
        context.propagate(List.of(Bytes.of("XACK"), target.key(), groupName(), id.bytes()));
    }

    /** The group's position and entries-read. A count that has turned negative cannot be told. */
    void progress() {
        long read = target.group().entriesRead().orElse(-1);
        Quirk losing =
                target.stream().entriesAdded() < 0 ? Quirk.WRAPPED_COUNT_UNSENT : Quirk.WRAPPED_ENTRIES_READ_UNSENT;
        if (read >= -1 || !context.has(losing)) {
            context.propagate(List.of(
                    XGROUP,
                    Bytes.of("SETID"),
                    target.key(),
                    groupName(),
                    target.group().position().bytes(),
                    Bytes.of("ENTRIESREAD"),
                    Bytes.of(Math.max(read, -1))));
        }
    }

    private Bytes groupName() {
        return target.group().name();
    }
}

package dev.xcheck.model.command;

import static java.util.Objects.requireNonNull;

import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.PendingEntry;
import dev.xcheck.model.state.StreamId;
import java.util.List;

/** The commands by which a primary propagates the effects of a read or a claim, which a replica could not repeat. */
record Propagation(KeyedGroup target, Context context) {

    /** A new consumer. */
    void consumer(Bytes name) {
        context.propagate(Bytes.list("XGROUP", "CREATECONSUMER", target.key(), groupName(), name));
    }

    /** The ID's pending record, as it is now. */
    void record(StreamId id) {
        record(id, target.group().position());
    }

    /** The same, with the least position that the group is to have. */
    void record(StreamId id, StreamId position) {
        PendingEntry record = requireNonNull(target.group().pending().get(id));
        List<Bytes> claim = Bytes.list("XCLAIM", target.key(), groupName(), requireNonNull(record.owner()), 0, id);
        List<Bytes> values = Bytes.list("TIME", record.deliveryTime(), "RETRYCOUNT", record.deliveryCount());
        context.propagate(Bytes.list(claim, values, "FORCE", "JUSTID", "LASTID", position));
    }

    void acknowledgement(StreamId id) {
        context.propagate(Bytes.list("XACK", target.key(), groupName(), id));
    }

    /** The group's position and entries-read. A replica refuses a count that has turned negative. */
    void progress() {
        long read = target.group().entriesRead().orElse(-1);
        Quirk losing =
                target.stream().entriesAdded() < 0 ? Quirk.WRAPPED_COUNT_UNSENT : Quirk.WRAPPED_ENTRIES_READ_UNSENT;
        List<Bytes> setId = Bytes.list(
                "XGROUP", "SETID", target.key(), groupName(), target.group().position());
        context.propagate(Bytes.list(setId, "ENTRIESREAD", context.has(losing) ? read : Math.max(read, -1)));
    }

    private Bytes groupName() {
        return target.group().name();
    }
}

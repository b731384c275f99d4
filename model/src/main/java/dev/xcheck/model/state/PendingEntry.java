package dev.xcheck.model.state;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import org.jspecify.annotations.Nullable;

/**
 * One record of a group's pending entries list (PEL). It dangles if its entry has been deleted.
 *
 * @param idReply the ID as replies show it, shared with the entry
 * @param owner null if XNACK has released the record
 */
public record PendingEntry(
        StreamId id, Reply idReply, @Nullable Bytes owner, long deliveryTime, long deliveryCount) {
    public static PendingEntry of(Entry entry, Consumer owner, long deliveryTime, long deliveryCount) {
        return new PendingEntry(entry.id(), entry.idReply(), owner.name(), deliveryTime, deliveryCount);
    }

    /** A record that belongs to nobody, and counts as delivered at the beginning of time. */
    public static PendingEntry ownerless(StreamId id, long deliveryCount) {
        return new PendingEntry(id, id.reply(), null, 0, deliveryCount);
    }

    public boolean isOwnerless() {
        return owner == null;
    }

    /** The owner as replies show it. */
    public Reply ownerReply() {
        return new Reply.Bulk(owner == null ? Bytes.EMPTY : owner);
    }

    /** Never negative, even if the clock has been stepped back. */
    public long idle(long now) {
        return Math.max(0, now - deliveryTime);
    }
}

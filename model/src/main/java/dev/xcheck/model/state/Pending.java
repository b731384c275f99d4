package dev.xcheck.model.state;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;

/**
 * One row of a group's pending list. It dangles if its entry has been deleted.
 *
 * @param idReply the ID as replies show it, shared with the entry
 */
public record Pending(StreamId id, Reply idReply, Bytes owner, long deliveryTime, long deliveryCount) {
    public static Pending of(Entry entry, Consumer owner, long deliveryTime, long deliveryCount) {
        return new Pending(entry.id(), entry.idReply(), owner.name(), deliveryTime, deliveryCount);
    }

    /** Never negative, even if the clock has been stepped back. */
    public long idle(long now) {
        return Math.max(0, now - deliveryTime);
    }
}

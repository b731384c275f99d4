package dev.xcheck.model.state;

import dev.xcheck.model.reply.Bytes;
import java.util.List;
import java.util.NavigableMap;
import java.util.OptionalLong;

/** A consumer group, for reading. */
public interface GroupView {

    Bytes name();

    /** The field {@code last-delivered-id}. */
    StreamId position();

    OptionalLong entriesRead();

    /** The pending entries list (PEL). */
    NavigableMap<StreamId, PendingEntry> pending();

    NavigableMap<Bytes, Consumer> consumers();

    /** Whether the ID has a record that XNACK has released. */
    boolean isOwnerless(StreamId id);

    /** The order of XREADGROUP CLAIM: ownerless records, then the longest idle, with ties in order of delivery. */
    List<PendingEntry> claimOrder();
}

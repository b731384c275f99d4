package dev.xcheck.model.state;

import dev.xcheck.model.reply.Bytes;
import java.util.NavigableMap;

/** A stream, for reading. */
public sealed interface StreamView extends Value permits RedisStream {

    static StreamView empty() {
        return new RedisStream();
    }

    /** The live entries. */
    NavigableMap<StreamId, Entry> entries();

    int length();

    /** The nodes, by key. */
    NavigableMap<StreamId, Node> nodes();

    NavigableMap<Bytes, ? extends GroupView> groups();

    ProducersView producers();

    /** The first live ID, or {@code 0-0} if there is none. */
    StreamId firstId();

    /** The field {@code last-generated-id}. */
    StreamId lastId();

    StreamId maxDeletedId();

    /** Unsigned, though shown as signed. */
    long entriesAdded();

    /** The lowest position of any group, or the maximum ID if there is no group. */
    StreamId lowestPosition();

    /** Whether any group has the ID pending. */
    boolean isPending(StreamId id);
}

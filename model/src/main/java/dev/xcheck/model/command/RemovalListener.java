package dev.xcheck.model.command;

import dev.xcheck.model.state.RedisStream;
import dev.xcheck.model.state.StreamId;

/** Hears each decision of a trim or a delete as it is made. Nothing is allocated for one that does not listen. */
public interface RemovalListener {
    RemovalListener NONE = (stream, id, decision) -> {};

    /** The stream is for reading only, and its groups are still as the rule saw them. */
    void decided(RedisStream stream, StreamId id, RemovalDecision decision);
}

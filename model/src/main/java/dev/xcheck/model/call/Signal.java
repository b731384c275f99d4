package dev.xcheck.model.call;

import dev.xcheck.model.reply.Bytes;

/** What a command tells other clients about a key. */
public sealed interface Signal {
    Bytes key();

    /** A keyspace notification, such as {@code xadd}. */
    record Notification(int database, String event, Bytes key) implements Signal {}

    /** Clients that track or watch the key are told that it has changed. */
    record Invalidation(Bytes key, Need need) implements Signal {}

    enum Need {
        REQUIRED,
        /** Required, by a server that signals changes to groups at all. */
        FOR_GROUPS,
        /** A server may tell them or not. */
        ALLOWED
    }
}

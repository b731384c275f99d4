package dev.xcheck.model.reply;

import java.util.List;

/** A version of the wire protocol, and the shapes of reply that depend on it. */
public enum Protocol {
    RESP2,
    RESP3;

    /** The number that HELLO takes. */
    public int version() {
        return this == RESP2 ? 2 : 3;
    }

    public Reply nilBulk() {
        return this == RESP2 ? Reply.Nil.BULK : Reply.Nil.RESP3;
    }

    public Reply nilArray() {
        return this == RESP2 ? Reply.Nil.ARRAY : Reply.Nil.RESP3;
    }

    /** A map of alternating keys and values, which RESP2 sends as a flat array. */
    public Reply map(List<Reply> keysAndValues) {
        return this == RESP2 ? new Reply.Array(keysAndValues) : new Reply.Pairs(keysAndValues);
    }
}

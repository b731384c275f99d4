package dev.xcheck.model.reply;

import java.util.List;

/** A reply exactly as the wire has it: two replies are equal only if their frames are. */
public sealed interface Reply {
    /** A simple string. */
    record Status(Bytes text) implements Reply {
        public static final Status OK = new Status(Bytes.of("OK"));
    }

    /** An error, from its code on, such as {@code ERR syntax error}. */
    record Failure(Bytes text) implements Reply {}

    record Int(long value) implements Reply {}

    record Bulk(Bytes value) implements Reply {}

    /** RESP2 has two kinds of nil and RESP3 a third. Client libraries can tell them apart. */
    enum Nil implements Reply {
        BULK,
        ARRAY,
        RESP3
    }

    record Array(List<Reply> items) implements Reply {}

    /** A RESP3 map. Keys and values alternate, since order matters and a key may repeat. */
    record Pairs(List<Reply> items) implements Reply {}

    /** A scalar that no stream command should give, such as a double or an integer past 64 bits. */
    record OtherScalar(char type, Bytes text) implements Reply {}

    /** An aggregate that no stream command should give, such as a set. */
    record OtherAggregate(char type, List<Reply> items) implements Reply {}

    /** What an aggregate holds; empty for any other reply. */
    default List<Reply> items() {
        return List.of();
    }
}

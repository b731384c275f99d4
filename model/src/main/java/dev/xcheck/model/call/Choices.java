package dev.xcheck.model.call;

import dev.xcheck.model.reply.Bytes;
import java.util.List;

/**
 * The nondeterminism of a command: the clock, and the order of keys in a hash table. The model's caller decides them. A
 * lambda that returns the time is enough.
 */
@FunctionalInterface
public interface Choices {

    /** The clock, in Unix milliseconds. It is read for the command, and then for each blocked client that it wakes. */
    long now();

    /** The clock for the next command of a transaction. It stands still there on all releases but Redis 7.0. */
    default long nowInTransaction(long atExec) {
        return atExec;
    }

    /** The keys that come first in the server's hash table, whose blocked clients a reload or SWAPDB wakes first. */
    default List<Bytes> hashOrder() {
        return List.of();
    }
}

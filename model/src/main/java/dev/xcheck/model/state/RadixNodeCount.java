package dev.xcheck.model.state;

import static java.util.Objects.requireNonNull;

import java.util.NavigableSet;
import org.jspecify.annotations.Nullable;

/**
 * Computes {@code radix-tree-nodes}. In the byte trie of the 16-byte node keys, that is the number of keys, plus forks,
 * plus runs of bytes without a fork. It is updated one key at a time, so a long stream costs no more than a short one.
 */
final class RadixNodeCount {
    static final int EMPTY = 1;

    private static final int KEY_BYTES = 16;

    private RadixNodeCount() {}

    /** By how much the count grows when the key joins keys that lack it. */
    static int growth(NavigableSet<StreamId> keys, StreamId key) {
        StreamId nearest = nearest(keys, key);
        if (nearest == null) {
            return 1;
        }
        int depth = sharedBytes(key, nearest);
        boolean atLastByte = depth == KEY_BYTES - 1;
        int keyAndItsStretch = atLastByte ? 1 : 2;
        if (forksAt(keys, nearest, depth)) {
            return keyAndItsStretch;
        }
        // The new fork splits a run of bytes, and leaves a run on either side if there were bytes there.
        int above = depth == 0 || forksAt(keys, nearest, depth - 1) ? 0 : 1;
        int below = atLastByte || forksAt(keys, nearest, depth + 1) ? 0 : 1;
        return keyAndItsStretch + above + below;
    }

    private static @Nullable StreamId nearest(NavigableSet<StreamId> keys, StreamId key) {
        StreamId lower = keys.lower(key);
        StreamId higher = keys.higher(key);
        if (lower == null || higher == null) {
            return lower == null ? higher : lower;
        }
        return sharedBytes(key, lower) >= sharedBytes(key, higher) ? lower : higher;
    }

    /** Whether the keys that start with the member's first {@code depth} bytes differ in the byte after those. */
    private static boolean forksAt(NavigableSet<StreamId> keys, StreamId member, int depth) {
        long msRest = depth < Long.BYTES ? StreamId.FULL >>> (Byte.SIZE * depth) : 0;
        long seqRest = StreamId.FULL >>> (Byte.SIZE * Math.max(0, depth - Long.BYTES));
        StreamId first = keys.ceiling(new StreamId(member.ms() & ~msRest, member.seq() & ~seqRest));
        StreamId last = keys.floor(new StreamId(member.ms() | msRest, member.seq() | seqRest));
        return sharedBytes(requireNonNull(first), requireNonNull(last)) == depth;
    }

    private static int sharedBytes(StreamId a, StreamId b) {
        int bits = a.ms() != b.ms()
                ? Long.numberOfLeadingZeros(a.ms() ^ b.ms())
                : Long.SIZE + Long.numberOfLeadingZeros(a.seq() ^ b.seq());
        return bits / Byte.SIZE;
    }
}

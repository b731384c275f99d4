package dev.xcheck.target;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Builds the parts of replies, and hands out an equal part that it built lately instead of a new one. One dump is much
 * like the last, so this spares most allocation, and lets a trace of half a million steps fit in memory.
 */
final class RecentReplies {
    private static final int SLOTS = 1 << 12;
    private static final int HASHED_BYTES = 32;

    /** A slot keeps its reply alive, so only small ones get one. */
    private static final int MAX_KEPT_BYTES = 16 << 10;

    private final byte[][] spellings = new byte[SLOTS][];
    private final Reply[] bulks = new Reply[SLOTS];
    private final @Nullable Reply[] others = new Reply[SLOTS];

    private int hash;
    private boolean reused;

    /** Of the part that was built last. A poor hash costs a miss, never a wrong reply. */
    int hash() {
        return hash;
    }

    /** Whether the part that was built last took no new memory. */
    boolean reused() {
        return reused;
    }

    Reply bulk(byte[] bytes, int length) {
        int sum = length;
        for (int i = Math.max(0, length - HASHED_BYTES); i < length; i++) {
            sum = 31 * sum + bytes[i];
        }
        int slot = slot(sum);
        byte[] known = spellings[slot];
        if (known != null && Arrays.equals(known, 0, known.length, bytes, 0, length)) {
            return reuse(bulks[slot]);
        }
        Reply.Bulk bulk = new Reply.Bulk(new Bytes(new String(bytes, 0, length, ISO_8859_1)));
        if (length <= MAX_KEPT_BYTES) {
            spellings[slot] = Arrays.copyOf(bytes, length);
            bulks[slot] = bulk;
        }
        return bulk;
    }

    Reply integer(long value) {
        int slot = slot(Long.hashCode(value));
        return others[slot] instanceof Reply.Int known && known.value() == value
                ? reuse(known)
                : keep(slot, new Reply.Int(value));
    }

    /** An array or a map, given the combined hashes of its items and the memory that they take. */
    Reply aggregate(char type, Reply[] items, int itemsHash, long bytes) {
        int slot = slot(itemsHash + type);
        Reply known = others[slot];
        boolean sameType = type == '*' ? known instanceof Reply.Array : known instanceof Reply.Pairs;
        if (known != null && sameType && hasItems(known, items)) {
            return reuse(known);
        }
        Reply built = type == '*' ? new Reply.Array(List.of(items)) : new Reply.Pairs(List.of(items));
        return bytes <= MAX_KEPT_BYTES ? keep(slot, built) : built;
    }

    /** A part that is too rare or too small to be worth sharing. */
    Reply unshared(Reply reply) {
        slot(0);
        return reply;
    }

    private static boolean hasItems(Reply known, Reply[] items) {
        List<Reply> knownItems = known.items();
        boolean same = knownItems.size() == items.length;
        for (int i = 0; same && i < items.length; i++) {
            same = Objects.equals(knownItems.get(i), items[i]);
        }
        return same;
    }

    private int slot(int newHash) {
        hash = newHash * 0x9E3779B9;
        reused = false;
        return hash >>> Integer.numberOfLeadingZeros(SLOTS - 1);
    }

    private Reply reuse(Reply known) {
        reused = true;
        return known;
    }

    private Reply keep(int slot, Reply built) {
        others[slot] = built;
        return built;
    }
}

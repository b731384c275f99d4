package dev.xcheck.target.resp;

import dev.xcheck.model.reply.Reply;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Caches parsed parts of replies by their bytes. One dump is much like the last, and no RESP frame is a prefix of
 * another, so most parts are matched by comparing bytes and never parsed. Sharing them also lets a trace of half a
 * million steps fit in memory.
 */
final class ReplyCache {
    private static final int SLOTS = 1 << 12;

    /** A slot keeps its reply alive, so only small ones get one. */
    private static final int LONGEST_FRAME = 16 << 10;

    private static final long MIXER = 0x9E3779B97F4A7C15L;

    private final ReadBuffer input;
    private final ByteBuffer words;

    /** Two frames for each slot, the later first: two keys' dumps often begin alike. */
    private final byte[][] frames = new byte[SLOTS][];

    private final Reply[] parts = new Reply[SLOTS];

    ReplyCache(ReadBuffer input) {
        this.input = input;
        this.words = ByteBuffer.wrap(input.buffer());
    }

    /** The slot for the next frame, from a hash of its first bytes. A collision costs a miss, never a wrong reply. */
    int slot(int bytes) {
        long hash = 0;
        for (int at = 0; at < bytes; at += Long.BYTES) {
            int surplus = Math.max(0, at + Long.BYTES - bytes);
            hash = (Long.rotateLeft(hash, Integer.SIZE)
                            ^ (words.getLong(input.position() + at) >>> (Byte.SIZE * surplus)))
                    * MIXER;
        }
        return (int) (hash >>> Long.numberOfLeadingZeros(SLOTS - 1)) & ~1;
    }

    /** If the slot holds the next frame, skips it and returns its reply. */
    @Nullable
    Reply recall(int slot) {
        for (int i = slot; i < slot + 2; i++) {
            if (frames[i] != null && input.accept(frames[i])) {
                return parts[i];
            }
        }
        return null;
    }

    /** Records the part that has just been read, from a frame of this length. */
    void remember(int slot, long length, Reply part) {
        if (length <= LONGEST_FRAME) {
            int end = input.position();
            frames[slot + 1] = frames[slot];
            parts[slot + 1] = parts[slot];
            frames[slot] = Arrays.copyOfRange(input.buffer(), end - (int) length, end);
            parts[slot] = part;
        }
    }
}

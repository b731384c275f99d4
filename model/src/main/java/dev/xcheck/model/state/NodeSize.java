package dev.xcheck.model.state;

import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.reply.Bytes;
import java.util.List;
import java.util.OptionalLong;

/** How many bytes the parts of a node take up. */
public final class NodeSize {
    private static final int FRAME = 7;
    private static final int ENTRY_FLAGS = 2;
    private static final int BACK_LENGTH_BITS = 7;

    private NodeSize() {}

    /** The node's header and master entry, without the two counts that change. */
    static long header(List<Bytes> template, Profile profile) {
        return elements(template, 0, 1, profile) + FRAME + integer(template.size()) + integer(0);
    }

    static long counts(int live, int tombstones) {
        return (long) integer(live) + integer(tombstones);
    }

    /** An entry with exactly the template's names, in order, stores only its values. */
    static long entry(StreamId key, Entry entry, boolean matchesTemplate, Profile profile) {
        long pairs = entry.fields().size() / 2;
        int start = ENTRY_FLAGS
                + integer(entry.id().ms() - key.ms())
                + integer(entry.id().seq() - key.seq());
        return matchesTemplate
                ? elements(entry.fields(), 1, 2, profile) + start + integer(pairs + 3)
                : elements(entry.fields(), 0, 1, profile) + start + integer(pairs) + integer(2 * pairs + 4);
    }

    private static long elements(List<Bytes> words, int first, int stride, Profile profile) {
        long bytes = 0;
        for (int i = first; i < words.size(); i += stride) {
            OptionalLong number = words.get(i).integer();
            bytes += number.isPresent()
                    ? integer(number.getAsLong())
                    : string(words.get(i).length(), profile);
        }
        return bytes;
    }

    public static int integer(long value) {
        if (value >= 0 && value <= 127) {
            return 2;
        } else if (fits(value, 13)) {
            return 3;
        } else if (fits(value, 16)) {
            return 4;
        } else if (fits(value, 24)) {
            return 5;
        }
        return fits(value, 32) ? 6 : 10;
    }

    private static boolean fits(long value, int signedBits) {
        long bound = 1L << (signedBits - 1);
        return value >= -bound && value < bound;
    }

    /** A prefix, the bytes, and a back-length that spells the size of those two in groups of seven bits. */
    private static long string(long length, Profile profile) {
        long encoded = length + (length < 64 ? 1 : length < 4096 ? 2 : 5);
        long spelled = encoded > 127 && profile.has(Quirk.WIDE_BACK_LENGTH) ? encoded + 1 : encoded;
        int bits = Long.SIZE - Long.numberOfLeadingZeros(spelled);
        return encoded + (bits + BACK_LENGTH_BITS - 1) / BACK_LENGTH_BITS;
    }
}

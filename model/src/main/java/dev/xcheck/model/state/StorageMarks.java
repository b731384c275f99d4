package dev.xcheck.model.state;

import dev.xcheck.model.reply.Bytes;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;

/** Notes which sizes and limits an entry meets as it is stored. It decides nothing. */
final class StorageMarks {
    private static final int ONE_BYTE_COUNTS = 128;

    private StorageMarks() {}

    /** An entry with these fields is about to join the last node, or to open another. */
    static void approaching(Node last, List<Bytes> fields, NodeLimits limits, Set<Mark> marks) {
        long room = limits.maxBytes() - NodeLimits.bytesWith(last, fields);
        if (room == 0) {
            marks.add(Mark.NODE_BYTES_MET_EXACTLY);
        } else if (room == 1) {
            marks.add(Mark.NODE_BYTES_ONE_SHORT);
        }
        if (limits.reachedByEntries(last) && last.live().size() < limits.maxEntries()) {
            marks.add(Mark.NODE_FILLED_BY_TOMBSTONES);
        }
        if (last.live().size() >= ONE_BYTE_COUNTS) {
            marks.add(Mark.SIZE_LIVE_COUNT_PAST_127);
        }
        if (last.tombstones().size() >= ONE_BYTE_COUNTS) {
            marks.add(Mark.SIZE_TOMBSTONE_COUNT_PAST_127);
        }
    }

    static void stored(Entry entry, Set<Mark> marks) {
        for (Bytes field : entry.fields()) {
            OptionalLong number = field.integer();
            marks.add(number.isPresent() ? ofInteger(number.getAsLong()) : ofString(field.length()));
        }
        if (entry.fields().size() + 4 >= ONE_BYTE_COUNTS) {
            marks.add(Mark.SIZE_MANY_FIELDS);
        }
        marks.add(ofDelta(entry.id().ms() - entry.node().ms()));
        long seqDelta = entry.id().seq() - entry.node().seq();
        marks.add(seqDelta < 0 ? Mark.SIZE_DELTA_NEGATIVE : ofDelta(seqDelta));
    }

    private static Mark ofInteger(long value) {
        return switch (NodeSize.integer(value)) {
            case 2 -> Mark.SIZE_INTEGER_7_BITS;
            case 3 -> Mark.SIZE_INTEGER_13_BITS;
            case 4 -> Mark.SIZE_INTEGER_16_BITS;
            case 5 -> Mark.SIZE_INTEGER_24_BITS;
            case 6 -> Mark.SIZE_INTEGER_32_BITS;
            default -> Mark.SIZE_INTEGER_64_BITS;
        };
    }

    private static Mark ofDelta(long delta) {
        return switch (NodeSize.integer(delta)) {
            case 2 -> Mark.SIZE_DELTA_7_BITS;
            case 3 -> Mark.SIZE_DELTA_13_BITS;
            case 4 -> Mark.SIZE_DELTA_16_BITS;
            case 5 -> Mark.SIZE_DELTA_24_BITS;
            case 6 -> Mark.SIZE_DELTA_32_BITS;
            default -> Mark.SIZE_DELTA_64_BITS;
        };
    }

    private static Mark ofString(int length) {
        if (length < 64) {
            return Mark.SIZE_STRING_FROM_0;
        } else if (length < 126) {
            return Mark.SIZE_STRING_FROM_64;
        } else if (length < 4_096) {
            return Mark.SIZE_STRING_FROM_126;
        } else if (length < 16_378) {
            return Mark.SIZE_STRING_FROM_4096;
        }
        return length < 2_097_146 ? Mark.SIZE_STRING_FROM_16378 : Mark.SIZE_STRING_FROM_2097146;
    }
}

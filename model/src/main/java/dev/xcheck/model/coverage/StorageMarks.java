package dev.xcheck.model.coverage;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.Entry;
import dev.xcheck.model.state.Node;
import dev.xcheck.model.state.NodeLimits;
import dev.xcheck.model.state.NodeSize;
import dev.xcheck.model.state.RedisStream;
import java.util.List;
import java.util.NavigableMap;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Marks the sizes and the limits that an entry meets as it is stored in a node. */
public record StorageMarks(Coverage coverage) {

    private static final int ONE_BYTE_COUNTS = 128;

    /** By the bytes that an integer takes. */
    private static final NavigableMap<Integer, Mark> INTEGERS = table("SIZE_INTEGER");

    private static final NavigableMap<Integer, Mark> DELTAS = table("SIZE_DELTA");

    /** By the least length of a string. */
    private static final NavigableMap<Integer, Mark> STRINGS =
            new TreeMap<>(Stream.of(0, 64, 126, 4_096, 16_378, 2_097_146)
                    .collect(toMap(length -> length, length -> Mark.of("SIZE_STRING_FROM", length))));

    private static NavigableMap<Integer, Mark> table(String name) {
        return new TreeMap<>(Stream.of(7, 13, 16, 24, 32, 64)
                .collect(toMap(
                        bits -> NodeSize.integer(-1L >>> (Long.SIZE - bits + 1)),
                        bits -> Mark.of(name, bits, "BITS"))));
    }

    /** An entry with these fields is about to join the last node, or to open another. */
    public void adding(RedisStream stream, List<Bytes> fields, NodeLimits limits) {
        if (stream.nodes().isEmpty()) {
            coverage.mark(Mark.NODE_OPENED_FIRST);
            return;
        }
        Node last = stream.nodes().lastEntry().getValue();
        long room = limits.maxBytes() - last.bytesWith(fields);
        boolean fullOfBytes = limits.reachedByBytes(last, fields);
        boolean fullOfEntries = limits.reachedByEntries(last);
        coverage.markIf(Mark.NODE_OPENED_BY_BYTES, fullOfBytes);
        coverage.markIf(Mark.NODE_OPENED_BY_ENTRIES, fullOfEntries && !fullOfBytes);
        coverage.markIf(Mark.NODE_BYTES_MET_EXACTLY, room == 0);
        coverage.markIf(Mark.NODE_BYTES_ONE_SHORT, room == 1);
        coverage.markIf(
                Mark.NODE_FILLED_BY_TOMBSTONES, fullOfEntries && last.live().size() < limits.maxEntries());
        coverage.markIf(Mark.SIZE_LIVE_COUNT_PAST_127, last.live().size() >= ONE_BYTE_COUNTS);
        coverage.markIf(Mark.SIZE_TOMBSTONE_COUNT_PAST_127, last.tombstones().size() >= ONE_BYTE_COUNTS);
    }

    public void stored(RedisStream stream, Entry entry) {
        Node node = requireNonNull(stream.nodes().get(entry.node()));
        coverage.markIf(Mark.NODE_TEMPLATE_MISSED, !node.matchesTemplate(entry));
        coverage.markIf(
                Mark.NODE_EMPTIED_AND_REFILLED,
                node.live().size() == 1 && !node.tombstones().isEmpty());
        coverage.markIf(Mark.SIZE_MANY_FIELDS, entry.fields().size() + 4 >= ONE_BYTE_COUNTS);
        for (Bytes field : entry.fields()) {
            OptionalLong number = field.integer();
            coverage.mark(
                    number.isPresent()
                            ? ofInteger(INTEGERS, number.getAsLong())
                            : STRINGS.floorEntry(field.length()).getValue());
        }
        long seqDelta = entry.id().seq() - node.key().seq();
        coverage.mark(ofInteger(DELTAS, entry.id().ms() - node.key().ms()));
        coverage.mark(seqDelta < 0 ? Mark.SIZE_DELTA_NEGATIVE : ofInteger(DELTAS, seqDelta));
    }

    private static Mark ofInteger(NavigableMap<Integer, Mark> table, long value) {
        return table.floorEntry(NodeSize.integer(value)).getValue();
    }
}

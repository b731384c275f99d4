package dev.xcheck.generate.values;

import dev.xcheck.generate.builder.Rng;
import dev.xcheck.generate.builder.ScriptBuilder;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.Node;
import dev.xcheck.model.state.StreamId;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Values on either side of the sizes at which a node's encoding takes more bytes. */
public final class SizeBoundaries {

    /** The last integer of each size. */
    private static final List<Long> INTEGERS = List.of(-1L, 127L, 4_095L, 32_767L, (1L << 23) - 1, (1L << 31) - 1);

    /** The last length of each size of string. */
    private static final List<Integer> SHORT_STRINGS = List.of(63, 125);

    private SizeBoundaries() {}

    /** An integer on either side of a boundary, of either sign. */
    public static long integer(Rng rng) {
        long positive = rng.pick(INTEGERS) + rng.below(2);
        return rng.percent(50) ? positive : -1 - positive;
    }

    public static Bytes shortString(Rng rng) {
        return EntryFields.text(rng.pick(SHORT_STRINGS) + rng.below(2));
    }

    /** A limit on a node's bytes that leaves room for some of the boundaries. */
    public static long roomyNode(Rng rng) {
        return rng.pick(List.of(400, 400, 1_000, 4_096, 4_400, 17_000, 17_000));
    }

    /** The next ID, with both halves at a boundary's distance from the last node's key where that is ahead. */
    public static StreamId atDelta(ScriptBuilder builder) {
        Rng rng = builder.rng();
        StreamId last = builder.stream().lastId();
        StreamId key = lastNode(builder).map(Node::key).orElse(last);
        long ms = key.ms() + Math.abs(integer(rng));
        StreamId id = new StreamId(ms, key.seq() + integer(rng));
        return id.isAbove(last) ? id : new StreamId(last.ms() + 1, id.seq());
    }

    /** How many bytes the last node has left. */
    public static long room(ScriptBuilder builder) {
        return lastNode(builder)
                .map(node -> builder.keyspace().limits().maxBytes() - node.bytes())
                .orElse(-1L);
    }

    public static Optional<Node> lastNode(ScriptBuilder builder) {
        return Optional.ofNullable(builder.stream().nodes().lastEntry()).map(Map.Entry::getValue);
    }
}

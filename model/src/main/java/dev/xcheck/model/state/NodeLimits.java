package dev.xcheck.model.state;

import dev.xcheck.model.reply.Bytes;
import java.util.List;

/** The settings {@code stream-node-max-entries} and {@code stream-node-max-bytes}. Zero lifts either limit. */
public record NodeLimits(long maxEntries, long maxBytes) {
    public static final NodeLimits DEFAULT = new NodeLimits(100, 4096);

    private static final long LARGEST_NODE = 1L << 30;

    boolean reachedByEntries(Node node) {
        return maxEntries > 0 && node.live().size() + node.tombstones().size() >= maxEntries;
    }

    boolean reachedByBytes(Node node, List<Bytes> fields) {
        return bytesWith(node, fields) >= effectiveBytes();
    }

    public long effectiveBytes() {
        return maxBytes == 0 ? LARGEST_NODE : Math.min(maxBytes, LARGEST_NODE);
    }

    /** What the limit is held against: the raw lengths of the new fields, not what they will take up in the node. */
    static long bytesWith(Node node, List<Bytes> fields) {
        long bytes = node.bytes();
        for (Bytes field : fields) {
            bytes += field.length();
        }
        return bytes;
    }
}

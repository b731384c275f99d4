package dev.xcheck.model.state;

import dev.xcheck.model.reply.Bytes;
import java.util.List;

/** The settings {@code stream-node-max-entries} and {@code stream-node-max-bytes}. Zero lifts either limit. */
public record NodeLimits(long maxEntries, long maxBytes) {
    public static final NodeLimits DEFAULT = new NodeLimits(100, 4096);

    private static final long LARGEST_NODE = 1L << 30;

    public boolean reachedByEntries(Node node) {
        return maxEntries > 0 && node.live().size() + node.tombstones().size() >= maxEntries;
    }

    public boolean reachedByBytes(Node node, List<Bytes> fields) {
        return node.bytesWith(fields) >= effectiveBytes();
    }

    public long effectiveBytes() {
        return maxBytes == 0 ? LARGEST_NODE : Math.min(maxBytes, LARGEST_NODE);
    }
}

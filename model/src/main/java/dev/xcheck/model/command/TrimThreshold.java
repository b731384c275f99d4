package dev.xcheck.model.command;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.Node;
import dev.xcheck.model.state.RedisStream;
import dev.xcheck.model.state.StreamId;
import java.util.List;

/** How far a trim should go. */
sealed interface TrimThreshold {
    /** Whether the trim has no need to look at another node. */
    boolean isMet(RedisStream stream);

    /** Whether the whole node lies beyond the threshold. */
    boolean isSurplus(Node node, RedisStream stream);

    /** Whether this entry, and so every later one, may stay. */
    boolean spares(StreamId id, RedisStream stream);

    /** The option with this threshold, after {@code =} or {@code ~}. */
    List<Bytes> words(String exactness);

    /** The threshold that a stream has reached, going by its length or by its first node. */
    TrimThreshold reachedBy(RedisStream stream);

    record MaxLen(long length) implements TrimThreshold {
        @Override
        public List<Bytes> words(String exactness) {
            return Bytes.list("MAXLEN", exactness, Long.toString(length));
        }

        @Override
        public TrimThreshold reachedBy(RedisStream stream) {
            return new MaxLen(stream.length());
        }

        @Override
        public boolean isMet(RedisStream stream) {
            return stream.length() <= length;
        }

        @Override
        public boolean isSurplus(Node node, RedisStream stream) {
            return stream.length() - node.live().size() >= length;
        }

        @Override
        public boolean spares(StreamId id, RedisStream stream) {
            return isMet(stream);
        }
    }

    record MinId(StreamId lowest) implements TrimThreshold {
        @Override
        public List<Bytes> words(String exactness) {
            return Bytes.list("MINID", exactness, lowest.toString());
        }

        @Override
        public TrimThreshold reachedBy(RedisStream stream) {
            return new MinId(
                    stream.nodes().isEmpty() ? StreamId.MAX : stream.nodes().firstKey());
        }

        @Override
        public boolean isMet(RedisStream stream) {
            return false;
        }

        @Override
        public boolean isSurplus(Node node, RedisStream stream) {
            return node.lastId().isBelow(lowest);
        }

        @Override
        public boolean spares(StreamId id, RedisStream stream) {
            return !id.isBelow(lowest);
        }
    }
}

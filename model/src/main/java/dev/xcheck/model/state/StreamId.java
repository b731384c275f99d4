package dev.xcheck.model.state;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** An entry's ID. Both halves are unsigned. */
public record StreamId(long ms, long seq) implements Comparable<StreamId> {
    /** The largest value of either half. */
    public static final long FULL = -1L;

    public static final StreamId MIN = new StreamId(0, 0);
    public static final StreamId MAX = new StreamId(FULL, FULL);

    private static final Reply MIN_REPLY = new Reply.Bulk(MIN.bytes());

    /** Reads {@code ms-seq} or {@code ms} as laxly as a server does; {@code missingSeq} completes the latter. */
    public static Optional<StreamId> parse(Bytes word, long missingSeq) {
        return IdParser.parse(word, missingSeq);
    }

    /** Reads the first half of {@code ms-*}. */
    public static OptionalLong parseOpenEnded(Bytes word) {
        return IdParser.parseOpenEnded(word);
    }

    /** The ID just above; empty for the maximum. */
    public Optional<StreamId> next() {
        return equals(MAX) ? Optional.empty() : Optional.of(new StreamId(seq == FULL ? ms + 1 : ms, seq + 1));
    }

    /** The ID just below; empty for {@code 0-0}. */
    public Optional<StreamId> previous() {
        return equals(MIN) ? Optional.empty() : Optional.of(new StreamId(seq == 0 ? ms - 1 : ms, seq - 1));
    }

    public boolean isAbove(StreamId other) {
        return compareTo(other) > 0;
    }

    public boolean isBelow(StreamId other) {
        return compareTo(other) < 0;
    }

    public Bytes bytes() {
        return new Bytes(toString());
    }

    public Reply reply() {
        return equals(MIN) ? MIN_REPLY : new Reply.Bulk(bytes());
    }

    // A record's own equals and hashCode are slow until the optimising compiler gets to them.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof StreamId id && ms == id.ms && seq == id.seq;
    }

    @Override
    public int hashCode() {
        return 31 * Long.hashCode(ms) + Long.hashCode(seq);
    }

    @Override
    public int compareTo(StreamId other) {
        return ms != other.ms ? Long.compareUnsigned(ms, other.ms) : Long.compareUnsigned(seq, other.seq);
    }

    @Override
    public String toString() {
        return Long.toUnsignedString(ms) + "-" + Long.toUnsignedString(seq);
    }
}

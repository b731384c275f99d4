package dev.xcheck.target.resp;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** The bytes that have arrived on a connection. The latest stay after they are read, so a frame can be seen whole. */
final class ReadBuffer {
    /** This many bytes can be read from any position without a bounds check, though they may be stale. */
    static final int LOOK_AHEAD = 40;

    private static final int CAPACITY = 256 << 10;

    /** The bytes kept when the buffer is compacted: enough for the longest line, and for any frame that is cached. */
    private static final int KEPT = ReplyReader.MAX_LINE_BYTES + 2;

    private final InputStream in;
    private final byte[] buffer = new byte[CAPACITY + LOOK_AHEAD];
    private int position;
    private int limit;
    private long discarded;

    ReadBuffer(InputStream in) {
        this.in = in;
    }

    boolean hasInput() throws IOException {
        return position < limit || in.available() > 0;
    }

    /** How many bytes have been read. */
    long offset() {
        return discarded + position;
    }

    byte[] buffer() {
        return buffer;
    }

    /** Where in {@link #buffer} the next byte is; the {@link #KEPT} bytes before it are there too. */
    int position() {
        return position;
    }

    byte peek() throws IOException {
        if (position == limit) {
            fill();
        }
        return buffer[position];
    }

    byte next() throws IOException {
        byte next = peek();
        position++;
        return next;
    }

    /** Reads past these bytes if they have arrived and come next. It never waits. */
    boolean accept(byte[] frame) {
        int end = position + frame.length;
        if (end > limit || !Arrays.equals(frame, 0, frame.length, buffer, position, end)) {
            return false;
        }
        position = end;
        return true;
    }

    private void skip(int count) throws IOException {
        int left = count;
        while (left > limit - position) {
            left -= limit - position;
            position = limit;
            fill();
        }
        position += left;
    }

    /** Takes memory only as the bytes arrive. */
    byte[] take(int count) throws IOException {
        byte[] bytes = new byte[Math.min(count, KEPT)];
        for (int filled = 0; filled < count; ) {
            if (filled == bytes.length) {
                bytes = Arrays.copyOf(bytes, Math.min(count, 4 * filled));
            }
            int piece = Math.min(KEPT, bytes.length - filled);
            skip(piece);
            System.arraycopy(buffer, position - piece, bytes, filled, piece);
            filled += piece;
        }
        return bytes;
    }

    private void fill() throws IOException {
        if (limit == CAPACITY) {
            System.arraycopy(buffer, limit - KEPT, buffer, 0, KEPT);
            discarded += limit - KEPT;
            limit = KEPT;
            position = KEPT;
        }
        int arrived = in.read(buffer, limit, CAPACITY - limit);
        if (arrived < 0) {
            throw new EOFException();
        }
        limit += arrived;
    }
}

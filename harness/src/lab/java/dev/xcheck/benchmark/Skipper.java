package dev.xcheck.benchmark;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;

/** Finds the ends of well-formed RESP frames, and does nothing else with them. */
final class Skipper {
    private final InputStream in;
    private final byte[] buffer = new byte[64 << 10];
    private int position;
    private int limit;

    Skipper(InputStream in) {
        this.in = in;
    }

    boolean hasMore() throws IOException {
        return position < limit || in.available() > 0;
    }

    void skip(int frames) throws IOException {
        for (int left = frames; left > 0; left--) {
            byte type = next();
            int number = 0;
            boolean nil = false;
            for (byte digit = next(); digit != '\r'; digit = next()) {
                nil |= digit == '-';
                number = 10 * number + digit - '0';
            }
            next();
            switch (nil ? '_' : type) {
                case '$', '=' -> skipBytes(number + 2);
                case '*' -> left += number;
                case '%' -> left += 2 * number;
                default -> {}
            }
        }
    }

    private void skipBytes(int count) throws IOException {
        position += count;
        while (position > limit) {
            fill();
        }
    }

    private byte next() throws IOException {
        if (position == limit) {
            fill();
        }
        return buffer[position++];
    }

    private void fill() throws IOException {
        position -= limit;
        limit = in.read(buffer);
        if (limit < 0) {
            throw new EOFException();
        }
    }
}

package dev.xcheck.target;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.util.Arrays;
import redis.clients.jedis.util.RedisInputStream;

/**
 * Reads replies exactly as they were framed, which Jedis's own reader does not: it merges the kinds of string and of
 * nil, and believes any header. Here memory is taken only for what has arrived, and only up to the limits below.
 */
final class ReplyReader {
    static final int MAX_STRING_BYTES = 32 << 20;
    static final int MAX_LINE_BYTES = 64 << 10;
    static final int MAX_ITEMS = 10_000_000;
    static final int MAX_DEPTH = 32;

    /** What one reply may take in all, counting each part as its bytes and {@link #PART_OVERHEAD}. */
    private static final long MAX_FOOTPRINT = Runtime.getRuntime().maxMemory() / 4;

    private static final int PART_OVERHEAD = 96;
    private static final int REFERENCE_BYTES = 8;

    /** So many digits cannot overflow a long. */
    private static final int SAFE_DIGITS = 18;

    private final RedisInputStream in;
    private final long maxFootprint;
    private final byte[] scratch = new byte[MAX_LINE_BYTES];
    private final RecentReplies recent = new RecentReplies();

    /** The new memory that the current reply has taken. */
    private long footprint;

    /** The memory that all replies so far would take if nothing were shared. */
    private long received;

    ReplyReader(InputStream in) {
        this(in, MAX_FOOTPRINT);
    }

    ReplyReader(InputStream in, long maxFootprint) {
        this.in = new RedisInputStream(in, 64 << 10);
        this.maxFootprint = maxFootprint;
    }

    boolean hasInput() throws IOException {
        return in.available() > 0;
    }

    Reply read() {
        footprint = 0;
        return part(1);
    }

    private Reply part(int depth) {
        long before = footprint;
        spend(PART_OVERHEAD);
        char type = (char) in.readByte();
        Reply part = switch (type) {
            case '$' -> {
                int length = length();
                yield length < 0 ? recent.unshared(Reply.Nil.BULK) : recent.bulk(string(length), length);
            }
            case ':' -> integer();
            case '*' -> {
                int count = count();
                yield count < 0 ? recent.unshared(Reply.Nil.ARRAY) : aggregate(type, count, depth);
            }
            case '%' -> aggregate(type, 2 * notNil(count()), depth);
            default -> recent.unshared(rarer(type, depth));
        };
        if (recent.reused()) {
            footprint = before + REFERENCE_BYTES;
        }
        return part;
    }

    private Reply rarer(char type, int depth) {
        return switch (type) {
            case '+' -> new Reply.Status(text(line()));
            case '-' -> new Reply.Failure(text(line()));
            case '_' -> {
                endOfLine();
                yield Reply.Nil.RESP3;
            }
            case ',', '#', '(' -> new Reply.OtherScalar(type, text(line()));
            case '=', '!' -> {
                int length = notNil(length());
                yield new Reply.OtherScalar(type, Bytes.of(Arrays.copyOf(string(length), length)));
            }
            case '~', '>' ->
                new Reply.OtherAggregate(
                        type, aggregate('*', notNil(count()), depth).items());
            default -> throw malformed("an unknown type");
        };
    }

    private Reply aggregate(char type, int count, int depth) {
        if (depth > MAX_DEPTH) {
            throw oversized("nested deeper than " + MAX_DEPTH);
        }
        long before = received;
        Reply[] items = new Reply[Math.min(count, 64)];
        int hash = count;
        for (int i = 0; i < count; i++) {
            if (i == items.length) {
                items = Arrays.copyOf(items, Math.min(count, 2 * i));
            }
            items[i] = part(depth + 1);
            hash = 31 * hash + recent.hash();
        }
        return recent.aggregate(type, items, hash, received - before);
    }

    /** An array that begins with the string. */
    private byte[] string(int length) {
        spend(length);
        byte[] bytes = scratch;
        for (int filled = 0; filled < length; ) {
            if (filled == bytes.length) {
                bytes = Arrays.copyOf(bytes, Math.min(length, 4 * filled));
            }
            filled += in.read(bytes, filled, Math.min(length, bytes.length) - filled);
        }
        endOfLine();
        return bytes;
    }

    private Reply integer() {
        int length = line();
        long value = natural(length);
        return value >= 0 ? recent.integer(value) : unusualInteger(text(length));
    }

    /** One that no long holds, or that is spelled oddly, is still well framed: it is left for the checks to judge. */
    private Reply unusualInteger(Bytes digits) {
        if (!digits.chars().matches("[+-]?\\d+")) {
            throw malformed("an integer that is no number");
        }
        long value = new BigInteger(digits.chars()).longValue();
        return Bytes.of(value).equals(digits)
                ? recent.integer(value)
                : recent.unshared(new Reply.OtherScalar(':', digits));
    }

    /** The line as a number, if it is a few digits with no leading zero; otherwise -1. */
    private long natural(int length) {
        if (length == 0 || length > SAFE_DIGITS || (length > 1 && scratch[0] == '0')) {
            return -1;
        }
        long value = 0;
        for (int i = 0; i < length; i++) {
            if (scratch[i] < '0' || scratch[i] > '9') {
                return -1;
            }
            value = 10 * value + scratch[i] - '0';
        }
        return value;
    }

    private int length() {
        return size(MAX_STRING_BYTES, "a string longer than " + MAX_STRING_BYTES + " bytes");
    }

    private int count() {
        return size(MAX_ITEMS, "more than " + MAX_ITEMS + " items");
    }

    /** A length or a count; -1 for nil. */
    private int size(int most, String excess) {
        int length = line();
        long size = natural(length);
        if (size > most) {
            throw oversized(excess);
        }
        if (size < 0 && !(length == 2 && scratch[0] == '-' && scratch[1] == '1')) {
            throw malformed("a bad length");
        }
        return (int) size;
    }

    private static int notNil(int size) {
        if (size < 0) {
            throw malformed("a bad length");
        }
        return size;
    }

    /** Reads the rest of the line into {@link #scratch}, and gives its length. */
    private int line() {
        int length = 0;
        for (byte next = in.readByte(); next != '\r'; next = in.readByte()) {
            if (next == '\n') {
                throw malformed("no CRLF where one belongs");
            }
            if (length == MAX_LINE_BYTES) {
                throw oversized("a line longer than " + MAX_LINE_BYTES + " bytes");
            }
            scratch[length++] = next;
        }
        expect('\n');
        return length;
    }

    private Bytes text(int length) {
        spend(length);
        return new Bytes(new String(scratch, 0, length, ISO_8859_1));
    }

    private void endOfLine() {
        expect('\r');
        expect('\n');
    }

    private void expect(char wanted) {
        if (in.readByte() != wanted) {
            throw malformed("no CRLF where one belongs");
        }
    }

    private void spend(int bytes) {
        footprint += bytes;
        received += bytes;
        if (footprint > maxFootprint) {
            throw oversized("more than a quarter of xcheck's memory");
        }
    }

    private static Breakdown malformed(String problem) {
        return Breakdown.wrong("malformed reply: " + problem);
    }

    private static Breakdown oversized(String problem) {
        return Breakdown.wrong("oversized reply: " + problem);
    }
}

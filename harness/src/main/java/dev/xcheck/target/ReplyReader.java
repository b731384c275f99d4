package dev.xcheck.target;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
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
    private static final int MAX_SHARED_FOOTPRINT = 16 << 10;

    private final RedisInputStream in;
    private final long maxFootprint;
    private final byte[] scratch = new byte[MAX_LINE_BYTES];

    /** Successive dumps are nearly equal. Sharing their equal parts is what lets a long trace fit in memory. */
    private final @Nullable Reply[] recent = new Reply[1 << 12];

    private long footprint;

    /** The hash of the part that was read last. */
    private int hash;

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
        Reply part = parse((char) in.readByte(), depth);
        return footprint - before > MAX_SHARED_FOOTPRINT ? part : shared(part);
    }

    private Reply shared(Reply part) {
        int slot = (hash ^ (hash >>> 12)) & (recent.length - 1);
        Reply known = recent[slot];
        if (known != null && known.equals(part)) {
            return known;
        }
        recent[slot] = part;
        return part;
    }

    private Reply parse(char type, int depth) {
        return switch (type) {
            case '$' -> {
                int length = length();
                yield length < 0 ? Reply.Nil.BULK : new Reply.Bulk(string(length));
            }
            case '*' -> {
                int count = count();
                yield count < 0 ? Reply.Nil.ARRAY : new Reply.Array(items(count, depth));
            }
            case ':' -> integer();
            case '%' -> new Reply.Pairs(items(2 * notNil(count()), depth));
            case '+' -> new Reply.Status(text(line()));
            case '-' -> new Reply.Failure(text(line()));
            case '_' -> {
                endOfLine();
                hash = 0;
                yield Reply.Nil.RESP3;
            }
            case ',', '#', '(' -> new Reply.OtherScalar(type, text(line()));
            case '=', '!' -> new Reply.OtherScalar(type, string(notNil(length())));
            case '~', '>' -> new Reply.OtherAggregate(type, items(notNil(count()), depth));
            default -> throw malformed("an unknown type");
        };
    }

    private List<Reply> items(int count, int depth) {
        if (depth > MAX_DEPTH) {
            throw oversized("nested deeper than " + MAX_DEPTH);
        }
        Reply[] items = new Reply[Math.min(count, 64)];
        int combined = count;
        for (int i = 0; i < count; i++) {
            if (i == items.length) {
                items = Arrays.copyOf(items, Math.min(count, 2 * i));
            }
            items[i] = part(depth + 1);
            combined = 31 * combined + hash;
        }
        hash = combined;
        return List.of(items);
    }

    private Bytes string(int length) {
        spend(length);
        byte[] bytes = scratch;
        for (int filled = 0; filled < length; ) {
            if (filled == bytes.length) {
                bytes = Arrays.copyOf(bytes, Math.min(length, 4 * filled));
            }
            filled += in.read(bytes, filled, Math.min(length, bytes.length) - filled);
        }
        endOfLine();
        return hashed(new String(bytes, 0, length, ISO_8859_1));
    }

    /** An integer that no long holds, or that is spelled oddly, is well framed: it is left for the checks to judge. */
    private Reply integer() {
        Bytes digits = text(line());
        try {
            long value = Long.parseLong(digits.chars());
            if (Long.toString(value).equals(digits.chars())) {
                return new Reply.Int(value);
            }
        } catch (NumberFormatException e) {
            if (!digits.chars().matches("-?\\d+")) {
                throw malformed("an integer that is no number");
            }
        }
        return new Reply.OtherScalar(':', digits);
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
        if (length == 2 && scratch[0] == '-' && scratch[1] == '1') {
            hash = 0;
            return -1;
        }
        int size = 0;
        for (int i = 0; i < Math.max(length, 1); i++) {
            if (length == 0 || scratch[i] < '0' || scratch[i] > '9') {
                throw malformed("a bad length");
            }
            size = 10 * size + scratch[i] - '0';
            if (size > most) {
                throw oversized(excess);
            }
        }
        return size;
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
        return hashed(new String(scratch, 0, length, ISO_8859_1));
    }

    private Bytes hashed(String chars) {
        hash = chars.hashCode();
        return new Bytes(chars);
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

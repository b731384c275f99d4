package dev.xcheck.target.resp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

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

    private final ReadBuffer in;
    private final ReplyCache recent;
    private final long maxFootprint;

    /** The new memory that the current reply has taken. */
    private long footprint;

    ReplyReader(InputStream in) {
        this(in, MAX_FOOTPRINT);
    }

    ReplyReader(InputStream in, long maxFootprint) {
        this.in = new ReadBuffer(in);
        this.recent = new ReplyCache(this.in);
        this.maxFootprint = maxFootprint;
    }

    boolean hasInput() throws IOException {
        return in.hasInput();
    }

    void awaitInput() throws IOException {
        in.peek();
    }

    Reply read() throws IOException {
        footprint = 0;
        return part(1);
    }

    /**
     * A snapshot is framed as a string with no line end after it. Empty lines keep the connection alive until it comes.
     */
    Optional<Reply> skipSnapshot() throws IOException {
        while (in.peek() == '\n') {
            in.next();
        }
        if (in.peek() != '$') {
            return Optional.of(read());
        }
        in.next();
        in.take(notNil(length()));
        return Optional.empty();
    }

    private Reply part(int depth) throws IOException {
        byte type = in.peek();
        if (type == ':') {
            return parse(depth);
        }
        int slot = recent.slot(type == '$' ? telltaleOfString() : ReadBuffer.LOOK_AHEAD);
        Reply part = recent.recall(slot);
        if (part != null) {
            spend(REFERENCE_BYTES);
            return part;
        }
        long start = in.offset();
        part = parse(depth);
        recent.remember(slot, in.offset() - start, part);
        return part;
    }

    /** Estimates, before parsing, how many of the next bytes belong to the string that they begin. */
    private int telltaleOfString() {
        int first = in.buffer()[in.position() + 1] - '0';
        int second = in.buffer()[in.position() + 2] - '0';
        int length = second < 0 ? first : 10 * first + second;
        return Math.min("$0\r\n\r\n".length() + length, ReadBuffer.LOOK_AHEAD);
    }

    private Reply parse(int depth) throws IOException {
        spend(PART_OVERHEAD);
        char type = (char) in.next();
        return switch (type) {
            case '$' -> {
                int length = length();
                yield length < 0 ? Reply.Nil.BULK : new Reply.Bulk(string(length));
            }
            case ':' -> integer();
            case '*' -> {
                int count = count();
                yield count < 0 ? Reply.Nil.ARRAY : new Reply.Array(items(count, depth));
            }
            case '%' -> new Reply.Pairs(items(2 * notNil(count()), depth));
            default -> rarer(type, depth);
        };
    }

    private Reply rarer(char type, int depth) throws IOException {
        return switch (type) {
            case '+' -> new Reply.Status(text(line()));
            case '-' -> new Reply.Failure(text(line()));
            case '_' -> {
                endOfLine();
                yield Reply.Nil.RESP3;
            }
            case ',', '#', '(' -> new Reply.OtherScalar(type, text(line()));
            case '=', '!' -> new Reply.OtherScalar(type, string(notNil(length())));
            case '~', '>' -> new Reply.OtherAggregate(type, items(notNil(count()), depth));
            default -> throw malformed("an unknown type");
        };
    }

    private List<Reply> items(int count, int depth) throws IOException {
        if (depth > MAX_DEPTH) {
            throw oversized("nested deeper than " + MAX_DEPTH);
        }
        List<Reply> items = new ArrayList<>(Math.min(count, 64));
        for (int i = 0; i < count; i++) {
            items.add(part(depth + 1));
        }
        return items;
    }

    private Bytes string(int length) throws IOException {
        spend(length);
        Bytes string = Bytes.of(in.take(length));
        endOfLine();
        return string;
    }

    private Reply integer() throws IOException {
        int length = line();
        long value = natural(length);
        return value >= 0 ? Reply.Int.of(value) : unusualInteger(text(length));
    }

    /** An integer that overflows a long, or is spelled oddly, is still a valid frame: the checks report it. */
    private static Reply unusualInteger(Bytes digits) {
        OptionalLong value = digits.integer();
        if (value.isPresent()) {
            return Reply.Int.of(value.getAsLong());
        }
        if (!digits.chars().matches("[+-]?\\d+")) {
            throw malformed("an integer that is no number");
        }
        return new Reply.OtherScalar(':', digits);
    }

    /** The line just read as a number, if it is a few digits with no leading zero; otherwise -1. */
    private long natural(int length) {
        byte[] buffer = in.buffer();
        int start = startOfLine(length);
        if (length == 0 || length > SAFE_DIGITS || (length > 1 && buffer[start] == '0')) {
            return -1;
        }
        long value = 0;
        for (int i = start; i < start + length; i++) {
            if (buffer[i] < '0' || buffer[i] > '9') {
                return -1;
            }
            value = 10 * value + buffer[i] - '0';
        }
        return value;
    }

    private int length() throws IOException {
        return size(MAX_STRING_BYTES, "a string longer than " + MAX_STRING_BYTES + " bytes");
    }

    private int count() throws IOException {
        return size(MAX_ITEMS, "more than " + MAX_ITEMS + " items");
    }

    /** A length or a count; -1 for nil. */
    private int size(int most, String excess) throws IOException {
        int length = line();
        long size = natural(length);
        if (size > most) {
            throw oversized(excess);
        }
        if (size < 0 && !text(length).chars().equals("-1")) {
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

    /** Reads past the rest of the line, and gives its length. */
    private int line() throws IOException {
        int length = 0;
        for (byte next = in.next(); next != '\r'; next = in.next()) {
            if (next == '\n') {
                throw malformed("no CRLF where one belongs");
            }
            if (length++ == MAX_LINE_BYTES) {
                throw oversized("a line longer than " + MAX_LINE_BYTES + " bytes");
            }
        }
        expect('\n');
        return length;
    }

    private int startOfLine(int length) {
        return in.position() - "\r\n".length() - length;
    }

    /** The line just read. */
    private Bytes text(int length) {
        spend(length);
        return new Bytes(new String(in.buffer(), startOfLine(length), length, ISO_8859_1));
    }

    private void endOfLine() throws IOException {
        expect('\r');
        expect('\n');
    }

    private void expect(char wanted) throws IOException {
        if (in.next() != wanted) {
            throw malformed("no CRLF where one belongs");
        }
    }

    private void spend(int bytes) {
        footprint += bytes;
        if (footprint > maxFootprint) {
            throw oversized("more than a quarter of xcheck's memory");
        }
    }

    private static ServerFaultException malformed(String problem) {
        return ServerFaultException.outOfStep("malformed reply: " + problem);
    }

    private static ServerFaultException oversized(String problem) {
        return ServerFaultException.wrong("oversized reply: " + problem);
    }
}

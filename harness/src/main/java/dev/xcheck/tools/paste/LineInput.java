package dev.xcheck.tools.paste;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Lines and counted runs of bytes, one char for each byte, within the limits on size. */
final class LineInput {
    private final InputStream in;
    private final byte[] buffer = new byte[1 << 16];
    private int at;
    private int end;
    private long total;
    private int lineNumber;

    LineInput(InputStream in) {
        this.in = in;
    }

    /** The number of the line that was read last. */
    int lineNumber() {
        return Math.max(lineNumber, 1);
    }

    /** The next byte, which stays unread, or -1 at the end. */
    int peek() throws IOException {
        if (at == end) {
            at = 0;
            end = Math.max(in.read(buffer), 0);
            total += end;
            if (total > ScriptReader.MAX_FILE_BYTES) {
                throw new UnreadableInputException(
                        "the input is larger than " + (ScriptReader.MAX_FILE_BYTES >> 20) + " MB",
                        "keep only the lines about the keys that matter");
            }
        }
        return at == end ? -1 : Byte.toUnsignedInt(buffer[at]);
    }

    /** The next line without its LF, CRLF or CR, or null at the end. */
    @Nullable
    String line() throws IOException {
        if (peek() < 0) {
            return null;
        }
        lineNumber++;
        StringBuilder line = new StringBuilder();
        while (peek() >= 0 && !isLineEnd(buffer[at])) {
            int from = at;
            while (at < end && !isLineEnd(buffer[at])) {
                at++;
            }
            checkLength(line.length() + at - from);
            line.append(new String(buffer, from, at - from, ISO_8859_1));
        }
        skip('\r');
        skip('\n');
        return line.toString();
    }

    /** So many bytes, whatever they are; fewer at the end. */
    String bytes(int count) throws IOException {
        checkLength(count);
        StringBuilder bytes = new StringBuilder();
        while (bytes.length() < count && peek() >= 0) {
            lineNumber += peek() == '\n' ? 1 : 0;
            bytes.append((char) Byte.toUnsignedInt(buffer[at++]));
        }
        return bytes.toString();
    }

    static void checkLength(int length) {
        if (length > ScriptReader.MAX_LINE_BYTES) {
            throw new UnreadableInputException(
                    "the line is longer than " + (ScriptReader.MAX_LINE_BYTES >> 20) + " MB", "shorten its values");
        }
    }

    private void skip(char wanted) throws IOException {
        if (peek() == wanted) {
            at++;
        }
    }

    private static boolean isLineEnd(byte b) {
        return b == '\n' || b == '\r';
    }
}

package dev.xcheck.model.reply;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** redis-cli's quoting, in which any bytes fit on one line of printable ASCII. */
public final class Quoting {
    private static final String ESCAPED = "\n\r\t\b\007";
    private static final String ESCAPES = "nrtba";

    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\uFFFE\\uFFFF&&[^\n]]");

    private Quoting() {}

    public static String join(List<Bytes> words) {
        StringJoiner line = new StringJoiner(" ");
        words.forEach(word -> line.add(isPlain(word) ? word.chars() : quote(word)));
        return line.toString();
    }

    /** A {@code #} needs no quotes for redis-cli, but people and the script reader take it for a remark. */
    private static boolean isPlain(Bytes word) {
        return word.length() > 0 && word.chars().chars().allMatch(c -> c > ' ' && c < 127 && "\"'\\#".indexOf(c) < 0);
    }

    /** The word in double quotes. */
    public static String quote(Bytes word) {
        return '"' + escape(word.chars().replace("\\", "\\\\").replace("\"", "\\\"")) + '"';
    }

    /** Spells out every byte that is not printable ASCII, so that none can act on a terminal or a file format. */
    public static String escape(String bytes) {
        StringBuilder text = new StringBuilder(bytes.length());
        for (int i = 0; i < bytes.length(); i++) {
            char c = bytes.charAt(i);
            if (c >= ' ' && c < 127) {
                text.append(c);
            } else if (ESCAPED.indexOf(c) >= 0) {
                text.append('\\').append(ESCAPES.charAt(ESCAPED.indexOf(c)));
            } else {
                text.append("\\x").append(HexFormat.of().toHexDigits((byte) c));
            }
        }
        return text.toString();
    }

    /** Text from a user's file or a server, without what could act on a terminal, break XML or reorder a page. */
    public static String printable(String text) {
        return UNPRINTABLE.matcher(text).replaceAll("?");
    }

    /** The words of a line. Throws {@link IllegalArgumentException} where redis-cli would refuse its quotes. */
    public static List<Bytes> split(Bytes line) {
        String text = line.chars();
        List<Bytes> words = new ArrayList<>();
        int at = 0;
        while (at < text.length()) {
            if (isSpace(text.charAt(at))) {
                at++;
            } else {
                StringBuilder word = new StringBuilder();
                at = readWord(text, at, word);
                words.add(new Bytes(word.toString()));
            }
        }
        return words;
    }

    private static int readWord(String text, int from, StringBuilder word) {
        int at = from;
        while (at < text.length() && !isSpace(text.charAt(at))) {
            char c = text.charAt(at++);
            if (c == '"' || c == '\'') {
                at = readQuoted(text, at, c, word);
                if (at < text.length() && !isSpace(text.charAt(at))) {
                    throw new IllegalArgumentException("a closing quote must be followed by a space");
                }
            } else {
                word.append(c);
            }
        }
        return at;
    }

    private static int readQuoted(String text, int from, char quote, StringBuilder word) {
        int at = from;
        while (at < text.length()) {
            char c = text.charAt(at++);
            if (c == quote) {
                return at;
            }
            if (c == '\\' && at < text.length() && (quote == '"' || text.charAt(at) == '\'')) {
                at = readEscape(text, at, word);
            } else {
                word.append(c);
            }
        }
        throw new IllegalArgumentException("a quote is not closed");
    }

    private static int readEscape(String text, int at, StringBuilder word) {
        char c = text.charAt(at);
        if (c == 'x'
                && at + 2 < text.length()
                && HexFormat.isHexDigit(text.charAt(at + 1))
                && HexFormat.isHexDigit(text.charAt(at + 2))) {
            word.append((char) HexFormat.fromHexDigits(text, at + 1, at + 3));
            return at + 3;
        }
        word.append(ESCAPES.indexOf(c) >= 0 ? ESCAPED.charAt(ESCAPES.indexOf(c)) : c);
        return at + 1;
    }

    private static boolean isSpace(char c) {
        return c == ' ' || (c >= '\t' && c <= '\r');
    }
}

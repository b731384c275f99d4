package dev.xcheck.model.reply;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * An immutable string of any bytes, ordered as unsigned bytes.
 *
 * @param chars one char from 0 to 255 for each byte, which the JVM stores as bytes and compares quickly
 */
public record Bytes(String chars) implements Comparable<Bytes> {
    public static final Bytes EMPTY = new Bytes("");

    public static Bytes of(byte[] bytes) {
        return new Bytes(new String(bytes, ISO_8859_1));
    }

    /** The UTF-8 form of the text. */
    public static Bytes of(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) > 127) {
                return of(text.getBytes(UTF_8));
            }
        }
        // Sharing the string, most often a keyword, spares a long log millions of copies.
        return new Bytes(text);
    }

    /** The decimal form of the number. */
    public static Bytes of(long number) {
        return new Bytes(Long.toString(number));
    }

    /** Words from their parts: a collection stands for its items, and anything else for its text. */
    public static List<Bytes> list(Object... parts) {
        List<Bytes> words = new ArrayList<>(parts.length);
        for (Object part : parts) {
            add(part, words);
        }
        return words;
    }

    private static void add(Object part, List<Bytes> words) {
        if (part instanceof Bytes word) {
            words.add(word);
        } else if (part instanceof String text) {
            words.add(of(text));
        } else if (part instanceof Collection<?> items) {
            for (Object item : items) {
                add(item, words);
            }
        } else {
            words.add(of(part.toString()));
        }
    }

    public int length() {
        return chars.length();
    }

    public byte[] toArray() {
        return chars.getBytes(ISO_8859_1);
    }

    /** This word as a server matches it against a keyword: cut at a NUL byte, with ASCII letters in upper case. */
    public String keyword() {
        String word = beforeNul();
        for (int i = 0; i < word.length(); i++) {
            if (isSmallLetter(word.charAt(i))) {
                return upperCase(word.toCharArray());
            }
        }
        return word;
    }

    private static String upperCase(char[] letters) {
        for (int i = 0; i < letters.length; i++) {
            if (isSmallLetter(letters[i])) {
                letters[i] = (char) (letters[i] - 'a' + 'A');
            }
        }
        return new String(letters);
    }

    private static boolean isSmallLetter(char letter) {
        return letter >= 'a' && letter <= 'z';
    }

    /** Whether a server takes this word for the keyword, which is ASCII. */
    public boolean is(String keyword) {
        int length = keyword.length();
        return (length() == length || (length() > length && chars.charAt(length) == 0))
                && (chars.equals(keyword) || chars.regionMatches(true, 0, keyword, 0, length));
    }

    /** The chars that a server sees when it treats this word as a C string. */
    public String beforeNul() {
        int nul = chars.indexOf(0);
        return nul < 0 ? chars : chars.substring(0, nul);
    }

    /** The signed 64-bit number that this spells canonically: not {@code +1}, {@code 01} or {@code -0}. */
    public OptionalLong integer() {
        int first = chars.startsWith("-") ? 1 : 0;
        if (first == length()) {
            return OptionalLong.empty();
        }
        long wrapped = 0;
        for (int i = first; i < length(); i++) {
            int digit = chars.charAt(i) - '0';
            if (digit < 0 || digit > 9) {
                return OptionalLong.empty();
            }
            wrapped = wrapped * 10 + (first == 0 ? digit : -digit);
        }
        return Long.toString(wrapped).equals(chars) ? OptionalLong.of(wrapped) : OptionalLong.empty();
    }

    @Override
    public int compareTo(Bytes other) {
        return chars.compareTo(other.chars);
    }

    // A record's own equals and hashCode are slow until the optimising compiler gets to them.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Bytes bytes && chars.equals(bytes.chars);
    }

    @Override
    public int hashCode() {
        return chars.hashCode();
    }

    @Override
    public String toString() {
        return chars;
    }
}

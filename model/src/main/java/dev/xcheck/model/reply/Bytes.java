package dev.xcheck.model.reply;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;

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
        return of(text.getBytes(UTF_8));
    }

    /** The decimal form of the number. */
    public static Bytes of(long number) {
        return new Bytes(Long.toString(number));
    }

    public static List<Bytes> list(String... texts) {
        return Arrays.stream(texts).map(Bytes::of).toList();
    }

    public int length() {
        return chars.length();
    }

    public byte[] toArray() {
        return chars.getBytes(ISO_8859_1);
    }

    /** This word as a server matches it against a keyword: cut at a NUL byte, with ASCII letters in upper case. */
    public String keyword() {
        int nul = chars.indexOf(0);
        char[] letters = (nul < 0 ? chars : chars.substring(0, nul)).toCharArray();
        for (int i = 0; i < letters.length; i++) {
            if (letters[i] >= 'a' && letters[i] <= 'z') {
                letters[i] = Character.toUpperCase(letters[i]);
            }
        }
        return new String(letters);
    }

    @Override
    public int compareTo(Bytes other) {
        return chars.compareTo(other.chars);
    }

    @Override
    public String toString() {
        return chars;
    }
}

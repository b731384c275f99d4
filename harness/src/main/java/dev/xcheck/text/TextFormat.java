package dev.xcheck.text;

import java.util.List;
import java.util.Locale;
import java.util.UUID;

/** Counts, long values and links, as every page and report has them. */
public final class TextFormat {
    private static final int MOST_LISTED = 3;

    private TextFormat() {}

    /** {@code 1 step}, {@code 1,000 steps}. */
    public static String count(long number, String noun) {
        return number(number) + " " + plural(number, noun);
    }

    /** With commas between thousands. */
    public static String number(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    /** The noun as it is after the number. */
    public static String plural(long number, String noun) {
        return number == 1 ? noun : noun + "s";
    }

    public static String shortened(String text, int most) {
        return text.length() <= most
                ? text
                : text.substring(0, most) + "... (" + count(text.length(), "character") + ")";
    }

    /** {@code A, B, C and 4 more}. */
    public static String list(List<String> names) {
        return String.join(", ", names.subList(0, Math.min(MOST_LISTED, names.size())))
                + (names.size() > MOST_LISTED ? " and " + (names.size() - MOST_LISTED) + " more" : "");
    }

    /** The words of a text, such as a long list of keywords. */
    public static List<String> words(String text) {
        return List.of(text.strip().split("\\s+", -1));
    }

    /** Any text in lower-case letters, digits and hyphens. */
    public static String slug(String text) {
        return text.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-").replaceAll("^-|-$", "");
    }

    /** Eight hex digits that tell one content from another. */
    public static String digest(byte[] content) {
        return UUID.nameUUIDFromBytes(content).toString().substring(0, 8);
    }

    /** Whether a case's {@code upstream} is safe to link to. */
    public static boolean isWebAddress(String link) {
        return link.matches("https?://[\\w./#?=&%~+:-]+");
    }
}

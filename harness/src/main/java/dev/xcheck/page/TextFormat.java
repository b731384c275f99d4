package dev.xcheck.page;

import java.util.Locale;

/** Counts, long values and links, as every page and report has them. */
public final class TextFormat {
    private TextFormat() {}

    /** {@code 1 step}, {@code 1,000 steps}. */
    public static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }

    public static String shortened(String text, int most) {
        return text.length() <= most
                ? text
                : text.substring(0, most) + "... (" + count(text.length(), "character") + ")";
    }

    /** Whether a case's {@code upstream} is safe to link to. */
    public static boolean isWebAddress(String link) {
        return link.matches("https?://[\\w./#?=&%~+:-]+");
    }
}

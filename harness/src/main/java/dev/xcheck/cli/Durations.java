package dev.xcheck.cli;

import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.Locale;

/** Durations as people type them: {@code 90}, {@code 1.5s}, {@code 500ms}, {@code 10m}, {@code 1h30m}. */
final class Durations {
    private static final Duration LONGEST = Duration.ofDays(365);

    private Durations() {}

    static Duration parse(String text) {
        String typed = text.strip().toLowerCase(Locale.ROOT);
        try {
            Duration duration = typed.matches("\\d{1,9}ms")
                    ? Duration.ofMillis(Long.parseLong(typed.replace("ms", "")))
                    : Duration.parse("PT" + (typed.matches("[\\d.]+") ? typed + "s" : typed));
            if (duration.isNegative() || duration.isZero() || duration.compareTo(LONGEST) > 0) {
                throw new IllegalArgumentException("the time must be above zero, and at most a year");
            }
            return duration;
        } catch (DateTimeParseException e) {
            throw new IllegalArgumentException("'" + text + "' is not a time such as 30s, 10m or 1h30m", e);
        }
    }
}

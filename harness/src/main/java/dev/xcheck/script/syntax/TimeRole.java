package dev.xcheck.script.syntax;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** What a number of milliseconds in a command stands for. */
public enum TimeRole {
    /** How long a pending record must have been idle. */
    MIN_IDLE,
    /** How long a record is to count as idle from now on. */
    AGE,
    /** A time in Unix milliseconds. */
    DATE,
    TIMEOUT;

    static Optional<TimeRole> named(String word) {
        return Arrays.stream(values())
                .filter(role -> role.name().toLowerCase(Locale.ROOT).equals(word))
                .findFirst();
    }
}

package dev.xcheck.check;

import dev.xcheck.text.EnumNames;

/** How much a difference matters, worst first. */
public enum Severity {
    CRASH,
    /** Entries or pending records are lost, kept or diverged. */
    DATA,
    REPLY,
    COUNTER,
    UNSUPPORTED,
    WORDING;

    public boolean isAtLeast(Severity other) {
        return compareTo(other) <= 0;
    }

    @Override
    public String toString() {
        return EnumNames.of(this);
    }
}

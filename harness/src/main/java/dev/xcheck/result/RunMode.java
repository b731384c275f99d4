package dev.xcheck.result;

/** What kind of run it is. */
public enum RunMode {
    FUZZ,
    REPLAY,
    GATE,
    /** Any mismatch fails this one, known or not. */
    SHRINK;

    /** Whether it makes scripts of its own, beside those that it is given. */
    public boolean generates() {
        return this == FUZZ || this == GATE;
    }
}

package dev.xcheck.result;

/** What kind of run it is. */
public enum RunMode {
    FUZZ,
    REPLAY,
    GATE,
    /** Any mismatch fails this one, known or not. */
    SHRINK
}

package dev.xcheck.script;

/** A way in which a server saves, sends or copies its data. The copy should equal the original. */
public enum RoundTrip {
    RELOAD,
    RESTORE,
    REPLICA,
    AOF,
    REWRITE
}

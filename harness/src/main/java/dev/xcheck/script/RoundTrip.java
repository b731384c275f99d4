package dev.xcheck.script;

/** A way by which a server makes a copy of its data, which should equal the original. */
public enum RoundTrip {
    RELOAD,
    RESTORE,
    REPLICA,
    AOF,
    REWRITE
}

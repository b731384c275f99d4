package dev.xcheck.script;

/** A way by which a server makes a copy of its data, which should equal the original. */
public enum Route {
    RELOAD,
    RESTORE,
    REPLICA,
    AOF,
    REWRITE
}

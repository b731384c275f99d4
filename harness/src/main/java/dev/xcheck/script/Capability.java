package dev.xcheck.script;

/** Something that a script can need beyond stream commands, and that a target may lack. */
public enum Capability {
    RESP3,
    /** CONFIG SET of the node limits. */
    CONFIG,
    /** CONFIG SET of active defragmentation. */
    DEFRAG,
    /** Telling that a client is blocked, and releasing it. */
    BLOCKING,
    RELOAD,
    RESTART,
    RESTORE,
    /** Replaying and rewriting the append-only file. */
    AOF,
    REPLICA
}

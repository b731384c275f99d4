package dev.xcheck.script;

/** Something that a script can need beyond stream commands, and that a target may lack. */
public enum Capability {
    RESP3,
    /** CONFIG SET of the node limits. */
    CONFIG,
    /** CONFIG SET of active defragmentation. */
    DEFRAG,
    /** Telling that a client is blocked. */
    BLOCKING,
    /** Releasing a blocked client, which then goes on with its connection. */
    UNBLOCK,
    /** Idle times that are right to the millisecond. */
    EXACT_TIMES,
    RELOAD,
    RESTART,
    RESTORE,
    /** Replaying and rewriting the append-only file. */
    AOF,
    REPLICA
}

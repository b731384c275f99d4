package dev.xcheck.script;

import java.util.Set;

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
    /** Serving a blocked reader at once. Without it few scripts block, or a run would take many minutes. */
    PROMPT_READS,
    /** Idle times that are right to the millisecond. */
    EXACT_TIMES,
    RELOAD,
    RESTART,
    RESTORE,
    /** Replaying and rewriting the append-only file. */
    AOF,
    REPLICA,
    /** Starting two nodes of a cluster, and MIGRATE between them. */
    CLUSTER,
    ATOMIC_MIGRATION,
    /** CLUSTER SLOT-STATS. */
    SLOT_STATS,
    /** EVAL. */
    SCRIPTING,
    /** FCALL, and RESP3 inside Lua. */
    FUNCTIONS,
    /** Sixteen databases that hold nobody else's keys. */
    DATABASES,
    /** Subscribing to keyspace notifications. */
    EVENTS,
    /** Client tracking. */
    INVALIDATION,
    /** Reading the replication stream. */
    PROPAGATION,
    /** COMMAND GETKEYSANDFLAGS and COMMAND INFO. */
    KEYS,
    /** Reading how much memory is in use, on a server that runs nothing else. */
    MEMORY;

    /** Those that observe every script, where the others are needed by some. */
    public static final Set<Capability> OBSERVERS = Set.of(EVENTS, INVALIDATION, PROPAGATION, KEYS, MEMORY);
}

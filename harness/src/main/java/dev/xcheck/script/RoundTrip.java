package dev.xcheck.script;

/** A way in which a server saves, sends or copies its data. The copy should equal the original. */
public enum RoundTrip {
    RELOAD,
    RESTORE,
    REPLICA,
    AOF,
    REWRITE,
    /** The replica is promoted in mid-script. */
    FAILOVER,
    /** The append-only file is loaded in mid-script, after the server was killed. */
    KILL,
    /** The keys' slot goes to another node of a cluster, key by key. */
    MIGRATE,
    /** The same by atomic slot migration. */
    ATOMIC_MIGRATE;

    /** Whether the copy is made by running the commands that the original has passed on. */
    public boolean follows() {
        return this == REPLICA || this == AOF || this == FAILOVER || this == KILL;
    }

    /** Whether the script must run on a node of a cluster. */
    public boolean isMigration() {
        return this == MIGRATE || this == ATOMIC_MIGRATE;
    }
}

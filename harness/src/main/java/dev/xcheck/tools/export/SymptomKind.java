package dev.xcheck.tools.export;

import dev.xcheck.check.CheckKind;
import dev.xcheck.script.Script;

/** What an export must observe to show a bug. */
enum SymptomKind {
    /** The reply to a step or to a query. */
    VALUE,
    /** What blocked readers get. */
    WAIT,
    /** A copy of the data beside its original. */
    COPY,
    /** Whether the server lives, answers and loads its own data. */
    FAULT,
    /** Whether the next command on a connection gets its own reply. */
    CONNECTION,
    /** What a subscriber, a tracking client or a replica is sent. */
    SIDE_EFFECT,
    /** MEMORY USAGE before and after the last step. */
    USAGE,
    /** Whether memory grows as the script is repeated. */
    LEAK,
    /** The statistics of the keys' slot before and after the script. */
    SLOT_STATS,
    /** A dump on another release. */
    UPGRADE;

    static SymptomKind of(Symptom symptom, Script script) {
        if (symptom.isOfConnection()) {
            return CONNECTION;
        }
        boolean queried = !symptom.query().isEmpty();
        return switch (symptom.check().orElse(CheckKind.REPLY)) {
            case REPLY, STATE, INVARIANT, KEYS -> VALUE;
            case BLOCKING -> WAIT;
            case RELOAD, RESTORE, AOF, REWRITE, REPLICA, MIGRATE -> COPY;
            case CRASH, HANG -> FAULT;
            case EVENTS, INVALIDATION -> SIDE_EFFECT;
            // A wrong state that is passed on is shown on a real replica.
            case PROPAGATION -> queried ? COPY : SIDE_EFFECT;
            case MEMORY -> queried ? USAGE : script.needsCluster() ? SLOT_STATS : LEAK;
            case UPGRADE -> UPGRADE;
        };
    }

    /** Whether a lost connection is the bug itself, and no reason why nothing can be told. */
    boolean isFault() {
        return this == FAULT || this == CONNECTION;
    }
}

package dev.xcheck.model.profile;

import java.util.Optional;

/**
 * A condition on the model's state that sets off a defect whose effect cannot be predicted. A case names one in its
 * {@code trigger} header, and says on which releases it does harm.
 */
public enum Trigger {
    EMPTIED_NODE(Harm.UNLOADABLE, "a trim leaves a node with no live entry"),
    COUNTER_OUT_OF_RANGE(Harm.UNLOADABLE, "entries-added turns negative, or a group's entries-read passes it"),
    COUNTER_WRAPPED(Harm.UNLOADABLE, "entries-added or a group's entries-read turns negative"),
    DEADLINE_AT_LIMIT(Harm.LOST_IN_MIGRATION, "a key's deadline is within a minute of 2^63 milliseconds"),
    ENTRY_OUT_OF_ORDER(Harm.CORRUPTION, "XADD stores an ID that is not above a deleted one in the last node"),
    NODE_BYTES_LOWERED(Harm.CORRUPTION, "stream-node-max-bytes is lowered while a stream has a node"),
    ACKED_AFTER_LOAD(Harm.CORRUPTION, "ACKED meets a stream that was loaded with groups and no pending record"),
    ACKDEL_MANY_IDS(Harm.CORRUPTION, "XACKDEL names more than eight IDs"),
    AUTOCLAIM_HUGE_COUNT(Harm.CORRUPTION, "XAUTOCLAIM has a COUNT above 2^24"),
    AUTOCLAIM_OVERRUN(Harm.CORRUPTION, "XAUTOCLAIM reports more deleted entries than its COUNT");

    /** What a server with the defect suffers. */
    public enum Harm {
        /** It works on, but the stream cannot be loaded or replicated for as long as the condition holds. */
        UNLOADABLE,
        /** It works on, but may lose the key if that moves to another server. */
        LOST_IN_MIGRATION,
        /** It crashes or damages its memory, so nothing that it does afterwards can be predicted. */
        CORRUPTION
    }

    private final Harm harm;
    private final String condition;

    Trigger(Harm harm, String condition) {
        this.harm = harm;
        this.condition = condition;
    }

    public Harm harm() {
        return harm;
    }

    /** Whether the state of other keys stays right, unless the server crashes. */
    public boolean harmsOneKey() {
        return harm != Harm.CORRUPTION || this == ENTRY_OUT_OF_ORDER;
    }

    /** A word without which no commands can set it off, if there is one. */
    public Optional<String> keyword() {
        return switch (this) {
            case ENTRY_OUT_OF_ORDER -> Optional.of("XSETID");
            case NODE_BYTES_LOWERED -> Optional.of("stream-node-max-bytes");
            case ACKED_AFTER_LOAD -> Optional.of("ACKED");
            case ACKDEL_MANY_IDS -> Optional.of("XACKDEL");
            case AUTOCLAIM_HUGE_COUNT, AUTOCLAIM_OVERRUN -> Optional.of("XAUTOCLAIM");
            case EMPTIED_NODE, COUNTER_OUT_OF_RANGE, COUNTER_WRAPPED, DEADLINE_AT_LIMIT -> Optional.empty();
        };
    }

    /** The condition, in a clause. */
    public String condition() {
        return condition;
    }
}

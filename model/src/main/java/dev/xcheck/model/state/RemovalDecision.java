package dev.xcheck.model.state;

/**
 * What a trim or a delete decides about an entry, by the rule that decides it. One that ends a trim holds for every
 * later entry too, and may name the key of a node.
 */
public enum RemovalDecision {
    /** It goes, since a command named it. */
    DELETED,
    /** It goes, since it is beyond the threshold. */
    TRIMMED,
    /** Its pending records, if it has any, are about to go under DELREF. */
    RELEASED,
    /** There is no such entry. */
    ABSENT,
    /** XACKDEL passes it over, since the named group does not have it pending. */
    NOT_PENDING,

    /** ACKED finds no group to ask. */
    NO_GROUPS,
    /** ACKED finds that every group is done with it. */
    ACKNOWLEDGED,
    /** ACKED keeps it, since a group has not reached it. */
    UNREACHED,
    /** ACKED keeps it, since a group has it pending. */
    PENDING,
    /** ACKED keeps it for a group that no longer exists: a defect. */
    UNREACHED_BY_DESTROYED_GROUP,

    /** The trim ends, since it has met its threshold. */
    WITHIN_THRESHOLD,
    /** The trim ends, since this node would take it past its LIMIT. */
    PAST_LIMIT,
    /** The {@code ~} trim ends, since this node cannot go whole. */
    NODE_NOT_SURPLUS,
    /** The trim ends, since the node before could not go whole. */
    PAST_BOUNDARY,
    /** The {@code ~} trim does nothing under DELREF or ACKED: a defect. */
    APPROXIMATE_TRIM_SKIPPED
}

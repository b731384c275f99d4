package dev.xcheck.model.state;

/** What removing an entry does about the groups that still refer to it. */
public enum DeletePolicy {
    /** Their pending records are left to dangle. */
    KEEPREF,
    /** Their pending records go too. */
    DELREF,
    /** The entry stays. */
    ACKED
}

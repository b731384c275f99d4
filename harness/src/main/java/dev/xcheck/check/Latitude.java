package dev.xcheck.check;

/** The room that a server is given to differ from the model. */
public enum Latitude {
    /** A release that the model covers. */
    NONE,
    /** A release newer than the model: what it adds is a notice. */
    ADDITIONS,
    /** A server at the portable level: whatever follows from its storage layout is its own affair. */
    LAYOUT
}

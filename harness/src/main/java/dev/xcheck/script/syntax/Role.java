package dev.xcheck.script.syntax;

/** What a word of a command is. */
public enum Role {
    /** The command's name, or its subcommand. */
    NAME,
    /** A keyword, or the {@code ~} or {@code =} of a trim. */
    OPTION,
    KEY,
    GROUP,
    CONSUMER,
    PRODUCER,
    /** The idempotent ID that a producer gives an entry. */
    IID,
    /** An ID, a range bound, or a symbol such as {@code *}, {@code $} or {@code >}. */
    ID,
    NUMBER,
    /** The number of IDs in an IDS block. */
    ID_COUNT,
    FIELD,
    VALUE,
    /** The name of a server parameter. */
    SETTING,
    /** A word that the syntax has no place for. */
    STRAY
}

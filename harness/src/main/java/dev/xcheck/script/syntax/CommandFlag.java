package dev.xcheck.script.syntax;

/** A property of a command that generating, checking or shrinking must know. */
public enum CommandFlag {
    READ_ONLY,
    /** It can create a key. */
    MAKES_KEY,
    /** It acts on each of a list of IDs. */
    ID_LIST,
    /** It changes the server beyond the keys that it names. */
    SERVER_WIDE,
    /** It acts on a whole database, or names another. */
    OF_DATABASES,
    /** It writes its first key, with a result that it makes from the others. */
    STORES,
    /** It acts on another connection. */
    OTHER_CLIENT,
    /** It removes entries by their IDs. */
    DELETES_ENTRIES,
    /** It works on a group's pending records, and never removes one. */
    KEEPS_RECORDS,
    /** It can leave a key with a pending record that has been idle for long already. */
    AGES_RECORDS,
    /** It gives a key a time to live. */
    SETS_DEADLINE,
    /** Its reply can hold idle times, or a time to live. */
    SHOWS_IDLE_TIME,
    /** Servers take options for it that the model lacks. */
    UNMODELLED_OPTIONS
}

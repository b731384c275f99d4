package dev.xcheck.script.syntax;

import dev.xcheck.model.reply.Bytes;
import java.util.regex.Pattern;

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
    STRAY;

    private static final Pattern DOCUMENTED_ID = Pattern.compile("[-+*$>]|\\(?\\d+(-(\\d+|\\*))?");

    /** Redis takes white space and signs in an ID, and ends a keyword at a NUL. No documentation promises that. */
    public boolean isOddlySpelled(Bytes word) {
        return this == ID
                ? !DOCUMENTED_ID.matcher(word.chars()).matches()
                : this == OPTION && word.chars().contains("\0");
    }
}

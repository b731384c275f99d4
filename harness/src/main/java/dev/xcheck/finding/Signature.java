package dev.xcheck.finding;

/**
 * What stays the same about a mismatch while its script is shrunk.
 *
 * @param command the step that showed it; empty if only the script's end did
 * @param kind how the values differ, such as {@code nil for zero}, so that shrinking cannot slip from one wrong
 *     answer of a command to another
 */
public record Signature(CheckKind check, String field, String command, String kind) {
    /** The field of a reply that says the right thing in another type of frame, or in another order. */
    public static final String FORM = "form";

    /** The manner of a field that a reply lacks. */
    public static final String MISSING = "missing";

    /** The manner of a field that a reply should not have. */
    public static final String EXTRA = "extra";

    /** The manner of a time that should be -1, for never. */
    public static final String SET = "set";

    /** The manner of a time that should not be -1. */
    public static final String UNSET = "unset";

    /** The manner of an error in place of QUEUED. */
    public static final String REFUSED_EARLY = "refused when queued";

    /** The manner of a timer that has not acted when it should have. */
    public static final String LATE = "late";

    /** Reads a symptom as {@link #toString} writes it, or throws {@link IllegalArgumentException}. */
    public static Signature parse(String text) {
        String[] parts = text.split("\\|", 4);
        if (parts.length < 4) {
            throw new IllegalArgumentException(
                    "a signature is CHECK|FIELD|COMMAND|KIND, such as reply|reply|XLEN|too high");
        }
        return new Signature(EnumNames.parse(CheckKind.class, parts[0]), parts[1], parts[2], parts[3]);
    }

    public boolean isLate() {
        return kind.equals(LATE);
    }

    /** Whether a smaller script that shows {@code other} still shows this. */
    public boolean isKeptBy(Signature other) {
        // Only dropping the transaction can tell which of its commands did the harm.
        return isLike(other) && (command.equals(other.command) || command.equals("EXEC"));
    }

    /** Whether the same thing is wrong, after whichever command. */
    public boolean isLike(Signature other) {
        return check == other.check && field.equals(other.field) && kind.equals(other.kind);
    }

    /** Whether it can show, or not, by whether the clock happens to tick between two steps. */
    public boolean isAboutTime() {
        return field.matches(".*-time|idle|inactive") && !isOfPresence() && !kind.equals(SET) && !kind.equals(UNSET);
    }

    /** Whether it is about the outline of a reply, which no earlier step has a part in. */
    public boolean isOfOutline() {
        return isOfPresence() || field.equals(FORM);
    }

    public boolean isOfPresence() {
        return kind.equals(MISSING) || kind.equals(EXTRA);
    }

    @Override
    public String toString() {
        return String.join("|", check.toString(), field, command, kind);
    }
}

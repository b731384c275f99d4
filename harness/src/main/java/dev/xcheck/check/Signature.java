package dev.xcheck.check;

import dev.xcheck.check.DifferenceKind.Special;
import dev.xcheck.text.EnumNames;
import java.util.Optional;

/**
 * What must stay the same about a mismatch while its script is shrunk.
 *
 * @param command the command that is to blame; empty for a final check, a late timer and a failed assertion
 * @param kind how the values differ, so that shrinking does not move from one bug of a command to another
 */
public record Signature(CheckKind check, String field, Optional<String> command, DifferenceKind kind) {

    public Signature(CheckKind check, String field, String command, DifferenceKind kind) {
        this(check, field, Optional.of(command), kind);
    }

    /** Reads a signature as {@link #toString} writes it, or throws {@link IllegalArgumentException}. */
    public static Signature parse(String text) {
        String[] parts = text.split("\\|", 4);
        if (parts.length < 4) {
            throw new IllegalArgumentException(
                    "a signature is CHECK|FIELD|COMMAND|KIND, such as reply|reply|XLEN|too high");
        }
        return parse(parts[0], parts[1], parts[2], parts[3]);
    }

    public static Signature parse(String check, String field, String command, String kind) {
        return new Signature(
                EnumNames.parse(CheckKind.class, check),
                field,
                Optional.of(command).filter(name -> !name.isEmpty()),
                DifferenceKind.parse(kind));
    }

    public boolean isEarly() {
        return kind == Special.EARLY;
    }

    public boolean isLate() {
        return kind == Special.LATE;
    }

    /** Whether a smaller script that fails with {@code other} counts as failing with this signature. */
    public boolean isKeptBy(Signature other) {
        // Only dropping the transaction can tell which of its commands did the harm.
        return isLike(other) && (command.equals(other.command) || command.equals(Optional.of("EXEC")));
    }

    /** Whether both have the same check, field and kind, whichever command is to blame. */
    public boolean isLike(Signature other) {
        return check == other.check && field.equals(other.field) && kind.equals(other.kind);
    }

    /** Whether showing it can depend on the clock ticking between two steps. */
    public boolean isAboutTime() {
        return InfoFields.isTime(field) && !isOfPresence() && kind != Special.SET && kind != Special.UNSET;
    }

    /** Whether it is about which fields a reply has, or their form, which no earlier step affects. */
    public boolean isOfShape() {
        return isOfPresence() || InfoFields.isOfManner(field);
    }

    public boolean isOfPresence() {
        return kind == Special.MISSING || kind == Special.EXTRA;
    }

    @Override
    public String toString() {
        return String.join("|", check.toString(), field, command.orElse(""), kind.words());
    }
}

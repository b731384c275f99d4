package dev.xcheck.check;

import java.util.Optional;

/** The kinds of difference that harm no data, and that an implementation may have on purpose. Each makes one list. */
public enum Deviation {
    ACCEPTS_INVALID("Invalid commands are accepted"),
    WRONG_ERROR("Invalid commands get the wrong kind of error"),
    FORM("Replies have another form"),
    ORDER("Lists are in another order"),
    MISSING_FIELD("Fields are missing"),
    EXTRA_FIELD("Replies have unknown fields"),
    MISSING_COMMAND("Commands are missing"),
    WORDING("Errors and help are worded differently, or odd spellings are refused");

    private final String title;

    Deviation(String title) {
        this.title = title;
    }

    public static Optional<Deviation> of(Signature signature, Severity severity, Evidence evidence) {
        if (!severity.isAtLeast(Severity.COUNTER)) {
            return Optional.of(severity == Severity.WORDING ? WORDING : MISSING_COMMAND);
        } else if (signature.isOfPresence()) {
            return Optional.of(signature.kind() == DifferenceKind.Special.MISSING ? MISSING_FIELD : EXTRA_FIELD);
        } else if (signature.field().equals(InfoFields.FORM)
                || signature.field().equals(InfoFields.ORDER)) {
            return Optional.of(signature.field().equals(InfoFields.FORM) ? FORM : ORDER);
        }
        boolean shouldFail = severity == Severity.REPLY
                && signature.check() == CheckKind.REPLY
                && evidence.expected().isError();
        return Optional.of(evidence.actual().isError() ? WRONG_ERROR : ACCEPTS_INVALID)
                .filter(deviation -> shouldFail);
    }

    /** The title of a list of them. */
    public String title() {
        return title;
    }
}

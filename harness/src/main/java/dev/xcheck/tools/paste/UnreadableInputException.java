package dev.xcheck.tools.paste;

/** Reading cannot go on past the current line. */
final class UnreadableInputException extends RuntimeException {
    private static final long serialVersionUID = 1;

    UnreadableInputException(String cause, String remedy) {
        super(cause + "; " + remedy);
    }
}

package dev.xcheck.tools.paste;

/** Reading cannot go on past the current line. */
final class UnreadableInputException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String problem;

    UnreadableInputException(String cause, String remedy) {
        this.problem = cause + "; " + remedy;
    }

    String problem() {
        return problem;
    }
}

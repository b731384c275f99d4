package dev.xcheck.script.read;

/** Reading cannot go on past the current line. */
final class Unreadable extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String problem;

    Unreadable(String cause, String remedy) {
        this.problem = cause + "; " + remedy;
    }

    String problem() {
        return problem;
    }
}

package dev.xcheck.target;

/** There is no server to check, so there is no verdict. The message says why, and what to do. */
public final class NoServerException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public NoServerException(String message) {
        super(message);
    }

    public NoServerException(String message, Throwable cause) {
        super(message, cause);
    }
}

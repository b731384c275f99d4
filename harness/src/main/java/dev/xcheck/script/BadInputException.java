package dev.xcheck.script;

/** The user gave something that xcheck cannot work with. The message names the option, or the file and line. */
public final class BadInputException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public BadInputException(String message) {
        super(message);
    }

    public BadInputException(String file, int line, String problem) {
        this(file + ":" + line + ": " + problem);
    }
}

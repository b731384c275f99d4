package dev.xcheck.tools.export;

/** The export format cannot express one of a script's steps, or its check. The message says why. */
final class InexpressibleException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String remedy;

    InexpressibleException(String why) {
        this(why, "use xcheck replay");
    }

    InexpressibleException(String why, String remedy) {
        super(why);
        this.remedy = remedy;
    }

    /** What to do if no other format can express it either. */
    String remedy() {
        return remedy;
    }
}

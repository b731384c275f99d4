package dev.xcheck.tools.export;

/** The export format cannot express one of a case's steps, or its check. */
final class InexpressibleException extends RuntimeException {
    private static final long serialVersionUID = 1;

    InexpressibleException(String why, String remedy) {
        super(why + "; " + remedy);
    }

    InexpressibleException(String why, ExportFormat better) {
        this(why, "export it as " + better);
    }
}

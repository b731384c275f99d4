package dev.xcheck.tools.export;

/** A format has no way to take a step, or to see the difference. */
final class InexpressibleException extends RuntimeException {
    private static final long serialVersionUID = 1;

    InexpressibleException(String why, String remedy) {
        super(why + "; " + remedy);
    }

    InexpressibleException(String why, ExportFormat better) {
        this(why, "export it as " + better);
    }
}

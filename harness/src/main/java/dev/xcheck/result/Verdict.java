package dev.xcheck.result;

/** How a run ends. */
public enum Verdict {
    PASS(0),
    FAIL(1),
    NO_VERDICT(3),
    INTERRUPTED(130);

    private final int exitCode;

    Verdict(int exitCode) {
        this.exitCode = exitCode;
    }

    public int exitCode() {
        return exitCode;
    }
}

package dev.xcheck.target;

/** How carefully a script is run on another implementation. Redis gets the same run in each case. */
public enum Care {
    USUAL,
    /** Waits for a whole crash report, and longer for a reader's reply. */
    PATIENT,
    /** Reads the state only before the last step and after it, which is enough to check that step. */
    LAST_STEP
}

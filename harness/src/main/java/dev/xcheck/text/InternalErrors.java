package dev.xcheck.text;

import java.util.Arrays;

/** Describes a bug of xcheck's own in one line. */
public final class InternalErrors {
    private InternalErrors() {}

    /** With the place in xcheck's code, since the error may not come back when the command is run again. */
    public static String describe(Throwable error) {
        return "internal error: " + error
                + Arrays.stream(error.getStackTrace())
                        .filter(frame -> frame.getClassName().startsWith("dev.xcheck."))
                        .findFirst()
                        .map(frame -> " at " + frame)
                        .orElse("");
    }
}

package dev.xcheck.tools.export;

import dev.xcheck.text.EnumNames;

/** The forms in which a case can be exported. */
public enum ExportFormat {
    /** Plain lines for {@code redis-cli < file}. */
    REDIS_CLI,
    /** A script for a POSIX shell and redis-cli, whose exit status suits {@code git bisect run}. */
    SH,
    /** A Jupiter test class that needs only Jedis. */
    JUNIT,
    /** A test for Redis's own suite. */
    TCL,
    /** A bug report. */
    MARKDOWN;

    @Override
    public String toString() {
        return EnumNames.of(this);
    }
}

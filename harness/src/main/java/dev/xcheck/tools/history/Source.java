package dev.xcheck.tools.history;

import org.jspecify.annotations.Nullable;

/**
 * What a text tells of a command, beside its words.
 *
 * @param line 0 for a command that stands for the starting state
 * @param log null unless it is from a log
 * @param reply the first line of the reply beneath it
 * @param madeId the ID that the text shows as its reply
 */
public record Source(
        int line,
        @Nullable Logged log,
        @Nullable String reply,
        @Nullable String madeId) {
    /**
     * Who sent a logged command, and when, in Unix microseconds.
     *
     * @param previousMicros when the server last ran a client's command before it, and so last looked for timeouts
     */
    public record Logged(String connection, long micros, long previousMicros) {
        /** In an append-only file, where no time passes. */
        public static final Logged UNTIMED = new Logged("", 0, 0);
    }

    public static Source at(int line, @Nullable Logged log) {
        return new Source(line, log, null, null);
    }

    public Source withReply(String text) {
        return reply == null ? new Source(line, log, text, madeId) : this;
    }

    public Source withMadeId(String id) {
        return madeId == null ? new Source(line, log, reply, id) : this;
    }

    /** 0 if it has no time. */
    public long micros() {
        return log == null ? 0 : log.micros();
    }
}

package dev.xcheck.finding;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.ReplyPath;
import dev.xcheck.script.Trace;
import java.util.List;
import java.util.Optional;

/**
 * One thing that a check found wrong in a trace.
 *
 * @param step the index of the step at or after which it showed
 * @param fault the crash or hang, if that is what it is
 */
public record Mismatch(
        Signature signature,
        Severity severity,
        String title,
        int step,
        Evidence evidence,
        Optional<Trace.Fault> fault) {
    public Mismatch(Signature signature, Severity severity, String title, int step, Evidence evidence) {
        this(signature, severity, title, step, evidence, Optional.empty());
    }

    public Mismatch withSeverity(Severity changed) {
        return new Mismatch(signature, changed, title, step, evidence, fault);
    }

    /** With the expected and the actual value changing places. */
    public Mismatch reversed() {
        return withValues(/* expected= */ evidence.actual(), /* actual= */ evidence.expected());
    }

    public Mismatch withValues(String expected, String actual) {
        return new Mismatch(
                signature,
                severity,
                title,
                step,
                new Evidence(evidence.query(), evidence.path(), expected, actual, ""),
                fault);
    }

    /**
     * Where a reader can see the mismatch.
     *
     * @param query the read-only command that shows it; empty if the step's own reply does
     * @param explanation why the expected value is right, where the model is not the reason
     */
    public record Evidence(List<Bytes> query, ReplyPath path, String expected, String actual, String explanation) {
        public boolean shouldFail() {
            return isError(expected);
        }

        public boolean fails() {
            return isError(actual);
        }

        public boolean isOfRefusal() {
            return shouldFail() || fails();
        }

        public boolean acceptsWhatShouldFail() {
            return shouldFail() && !fails();
        }

        private static boolean isError(String reply) {
            return reply.startsWith("(error)");
        }

        /** Evidence that is no part of any reply. */
        public static Evidence of(String expected, String actual) {
            return new Evidence(List.of(), ReplyPath.WHOLE, expected, actual, "");
        }
    }
}

package dev.xcheck.check;

/** How often something was not reported for one reason, with one example. */
public record Suppression(Kind kind, String reason, long count, String example) {
    public enum Kind {
        /** Differences that a {@link Tolerance} covers. */
        TOLERATED,
        /** Differences that were not looked into. */
        NOT_TRIAGED,
        /** Commands of scripts that were not sent, or not compared. */
        LEFT_OUT,
        /** Lines of a pasted script that may have been misread. The example says what to do. */
        UNREAD
    }

    Suppression plus(Suppression later) {
        return new Suppression(kind, reason, count + later.count, example);
    }
}

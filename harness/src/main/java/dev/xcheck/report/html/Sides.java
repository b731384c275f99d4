package dev.xcheck.report.html;

import dev.xcheck.check.CheckKind;
import dev.xcheck.result.Finding;
import dev.xcheck.result.ServerDescription;
import java.util.Optional;

/**
 * Where a finding's two values come from.
 *
 * @param howToSee what a reader must do beside running the script; empty if that is enough
 */
record Sides(String expected, String actual, String howToSee) {
    private static final Sides PLAIN = new Sides("Expected", "Actual", "");
    private static final Sides LATE = new Sides(
            "Expected by now",
            "Actual",
            "Run the script in real time. The marked step is not at fault: it only shows that a timer is overdue.");
    private static final String WITH_REPLICA =
            "Run the script on a primary that has a replica, and send the query to both.";

    static Sides of(Finding finding, Optional<ServerDescription> against) {
        CheckKind check = finding.signature().check();
        Sides sides = finding.signature().isLate()
                ? LATE
                : finding.evidence().query().isEmpty() ? ofEvents(check) : ofCopy(check);
        return against.filter(any -> check != CheckKind.UPGRADE)
                .map(other -> new Sides("Expected, as on " + other, sides.actual, sides.howToSee))
                .orElse(sides);
    }

    private static Sides ofCopy(CheckKind check) {
        return switch (check) {
            case REPLICA, PROPAGATION -> new Sides("Expected, from the primary", "Actual, on a replica", WITH_REPLICA);
            case AOF ->
                new Sides(
                        "Expected, from the running server",
                        "Actual, from its AOF",
                        "Run the script with appendonly on. Send the query before and after a restart.");
            case REWRITE ->
                new Sides(
                        "Expected, from the running server",
                        "Actual, from its rewritten AOF",
                        "Run the script and BGREWRITEAOF with appendonly on. Send the query before and after a restart.");
            case RELOAD ->
                new Sides(
                        "Expected, from before loading",
                        "Actual, after loading",
                        "Send the query before and after the marked step.");
            case RESTORE ->
                new Sides(
                        "Expected, from the original",
                        "Actual, in the copy",
                        "Send the query for the original before the marked step, and for the copy after it.");
            case MIGRATE ->
                new Sides(
                        "Expected, from the old node",
                        "Actual, on the new node",
                        "Run the script on a cluster. Send the query before and after the keys' slot migrates.");
            case UPGRADE ->
                new Sides(
                        "Expected, from the other server",
                        "Actual, from its restored dump",
                        "Run the script on the other server. DUMP the key there, RESTORE it here, and send the query to both.");
            default -> PLAIN;
        };
    }

    private static Sides ofEvents(CheckKind check) {
        return switch (check) {
            case EVENTS ->
                new Sides(
                        "Expected notifications",
                        "Actual notifications",
                        "Turn on notify-keyspace-events, and have another client PSUBSCRIBE __keyevent@*.");
            case INVALIDATION ->
                new Sides(
                        "Expected by a tracking client",
                        "Actually sent to it",
                        "Before the marked step, have another client turn on CLIENT TRACKING and read the keys.");
            case PROPAGATION ->
                new Sides(
                        "Expected to be passed on",
                        "Actually passed on",
                        "Turn on appendonly, and read what the marked step adds to the AOF.");
            default -> PLAIN;
        };
    }
}

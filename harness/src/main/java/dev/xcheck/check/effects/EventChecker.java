package dev.xcheck.check.effects;

import dev.xcheck.check.CheckKind;
import dev.xcheck.check.Evidence;
import dev.xcheck.check.ExactFidelity;
import dev.xcheck.check.Fidelity;
import dev.xcheck.check.Mismatch;
import dev.xcheck.check.Severity;
import dev.xcheck.check.Suppressions;
import dev.xcheck.check.Tolerance;
import dev.xcheck.check.UnconfirmedDifferences;
import dev.xcheck.model.call.Signal.Notification;
import dev.xcheck.model.profile.UnconfirmedRule;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.script.Script;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The events check: the keyspace notifications of a step must be the model's, in order. */
record EventChecker(Script script, Fidelity fidelity, Suppressions log, Set<String> notices) {
    /** The notifications that the model can send. */
    private static final Pattern KNOWN =
            Pattern.compile("new|set|del|expired?|persist|restore|rename_.*|copy_to|xadd|xtrim|xdel|xsetid|xgroup-.*");

    Optional<Mismatch> check(Window window) {
        List<Notification> expected = window.expected(Notification.class);
        List<Notification> actual = window.actual().events().orElse(expected);
        if (expected.equals(actual)) {
            return Optional.empty();
        }
        if (window.expected().assumed().contains(UnconfirmedRule.DELETE_EVENTS)) {
            log.tolerate(Tolerance.UNCONFIRMED_RULE, script, window.index());
            notices.add(UnconfirmedDifferences.notice(UnconfirmedRule.DELETE_EVENTS));
            return Optional.empty();
        }
        List<Notification> ifOverdue = withDeadlinesOverdue(expected, actual);
        if (!ifOverdue.equals(expected) && fidelity instanceof ExactFidelity exact && exact.clockRunsOn()) {
            log.tolerate(Tolerance.RUNNING_CLOCK, script, window.index());
            return compare(window, ifOverdue, actual);
        }
        List<Notification> added = actual.stream()
                .filter(event ->
                        fidelity.isNewer() && !KNOWN.matcher(event.event()).matches())
                .toList();
        for (Notification event : added) {
            log.tolerate(Tolerance.NEWER_RELEASE, script, window.index());
            notices.add("sends the notification " + Quoting.escape(event.event()));
        }
        return compare(window, expected, without(actual, added));
    }

    /** A clock that runs on may pass a near deadline within the command that sets it, which then deletes the key. */
    private static List<Notification> withDeadlinesOverdue(List<Notification> expected, List<Notification> actual) {
        List<Notification> events = new ArrayList<>(expected);
        for (Notification deleted : without(actual, expected)) {
            int set = events.lastIndexOf(new Notification(deleted.database(), "expire", deleted.key()));
            Notification expired = new Notification(deleted.database(), "expired", deleted.key());
            if (deleted.event().equals("del") && set >= 0 && events.lastIndexOf(expired) > set) {
                events.remove(events.lastIndexOf(expired));
                events.set(set, deleted);
            }
        }
        return events;
    }

    private static Optional<Mismatch> compare(Window window, List<Notification> expected, List<Notification> actual) {
        if (expected.equals(actual)) {
            return Optional.empty();
        }
        List<Notification> lacking = without(expected, actual);
        List<Notification> surplus = without(actual, expected);
        if (lacking.isEmpty() && surplus.isEmpty()) {
            return Optional.of(mismatch(
                            window, "events", "out of order", "sends its notifications in another order", actual))
                    .filter(any -> !inFixedOrder(expected, window).equals(inFixedOrder(actual, window)));
        }
        String event =
                Quoting.escape((lacking.isEmpty() ? surplus : lacking).get(0).event());
        if (lacking.isEmpty()) {
            return Optional.of(
                    mismatch(window, event, "surplus", "sends a surplus " + event + " notification", actual));
        }
        return Optional.of(
                surplus.stream()
                                .anyMatch(other ->
                                        other.event().equals(lacking.get(0).event()))
                        ? mismatch(
                                window,
                                event,
                                "misplaced",
                                "sends its " + event + " notification for another key or database",
                                actual)
                        : mismatch(window, event, "not sent", "sends no " + event + " notification", actual));
    }

    /**
     * The server's timer may retry a reader before the command or after it, and the reader then creates its consumer.
     * It may expire a key at any time too, and a reload or SWAPDB takes keys in the order of a hash table. Either
     * leaves only the order of each key's own notifications.
     */
    private static List<Notification> inFixedOrder(List<Notification> events, Window window) {
        boolean acrossKeys = window.isOneStep() && !window.step().followsHashOrder();
        if (acrossKeys && window.before().get().timer().retriable().isEmpty()) {
            return events;
        }
        Stream<Notification> fixed =
                events.stream().filter(event -> !event.event().equals("xgroup-createconsumer"));
        return (acrossKeys
                        ? fixed
                        : fixed.sorted(
                                Comparator.comparing(Notification::key).thenComparingInt(Notification::database)))
                .toList();
    }

    private static List<Notification> without(List<Notification> these, List<Notification> others) {
        List<Notification> left = new ArrayList<>(these);
        others.forEach(left::remove);
        return left;
    }

    private static Mismatch mismatch(
            Window window, String field, String kind, String words, List<Notification> actual) {
        return window.mismatch(
                CheckKind.EVENTS,
                field,
                kind,
                Severity.REPLY,
                words,
                Evidence.of(EffectText.events(window.expected(Notification.class)), EffectText.events(actual)));
    }
}

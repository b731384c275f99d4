package dev.xcheck.check.portable;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toSet;

import dev.xcheck.check.CommandReply;
import dev.xcheck.check.Difference;
import dev.xcheck.check.InfoFields;
import dev.xcheck.check.LocatedDifference;
import dev.xcheck.check.PortableFidelity;
import dev.xcheck.check.Tolerance;
import dev.xcheck.check.UnsupportedError;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.ModelRunner;
import dev.xcheck.script.ReplyPath;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import dev.xcheck.script.syntax.CommandSpecs;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Compares the replies and dumps of one script with the model's. A value that still differs once the model has adopted
 * the server's state, such as a lag that the server works out in its own way, is a repeat until the two agree again.
 */
final class PortableComparison {
    /** A longer wait is meant to age something, and a shorter one only to let the clock tick. */
    private static final int SHORT_WAIT_MILLIS = 10;

    private static final Set<String> STORED = Set.of(
            InfoFields.REPLY,
            "name",
            "last-generated-id",
            "max-deleted-entry-id",
            "entries-added",
            "last-delivered-id",
            "entries-read",
            "idle",
            "inactive");

    /** A server that keeps its own count of these has lost track for good, even if it is right again by chance. */
    private static final Set<String> DRIFTING =
            Set.of("XINFO GROUPS lag", "XINFO GROUPS pending", "XINFO GROUPS consumers", "XINFO CONSUMERS pending");

    /** The replies that show a count from a dump again. */
    private static final Map<String, List<String>> SHOWN_BY = Map.of(
            "XGROUP DELCONSUMER reply", List.of("XINFO CONSUMERS pending", "XINFO CONSUMERS reply"),
            "XPENDING summary", List.of("XINFO CONSUMERS pending", "XINFO GROUPS pending"),
            "XINFO STREAM lag", List.of("XINFO GROUPS lag"));

    /** A server whose entries the model cannot hold, or that miscounts them, may do anything with that key. */
    private static final Set<String> BEYOND_THE_MODEL =
            Set.of("XRANGE reply", "XINFO STREAM length", "XINFO GROUPS last-delivered-id");

    /** The differences, and the reason for each that is not among them. */
    record Found(List<LocatedDifference> differences, List<Tolerance> tolerated) {
        Found() {
            this(new ArrayList<>(), new ArrayList<>());
        }
    }

    private record Compared(Reply expected, Reply actual, List<LocatedDifference> differences) {}

    private final Map<Bytes, Set<String>> stillWrong = new HashMap<>();

    /** Most answers differ from the model's just as they did a step before. */
    private final Map<List<Bytes>, Compared> lastCompared = new HashMap<>();

    /** The queries show idle times and not timestamps, so their error can add up over a script. */
    private long slackMillis = 1;

    /** Called before each step, with the commands that it carries out. */
    void before(List<Step> carriedOut, Trace.Span clock) {
        slackMillis += clock.latest() - clock.earliest();
        for (Step step : carriedOut) {
            slackMillis -= step instanceof Step.Wait wait && wait.millis() > SHORT_WAIT_MILLIS ? wait.millis() : 0;
            if (step.name().matches("RENAME|COPY") && step.keys().size() == 2) {
                stillWrong.put(
                        step.keys().get(1),
                        Stream.concat(
                                        wrongIn(step.keys().get(0)).stream(),
                                        wrongIn(step.keys().get(1)).stream())
                                .collect(toSet()));
            }
        }
    }

    boolean isBeyondTheModel(Bytes key) {
        return !Collections.disjoint(wrongIn(key), BEYOND_THE_MODEL);
    }

    Found inReplies(List<CommandReply> parts) {
        Found found = new Found();
        for (CommandReply part : parts) {
            boolean isSummary = part.command().name().equals("XPENDING")
                    && part.command().words().size() == 3;
            for (Difference difference : between(part.command().name(), part.path(), part.expected(), part.actual())) {
                LocatedDifference located = LocatedDifference.inReplyTo(part.command(), difference);
                add(located, isSummary ? "XPENDING summary" : place(located), found);
            }
        }
        return found;
    }

    /** The differences in a step's dumps, of which the model first adopts all that it can hold. */
    Found inDumps(ModelRunner model, Trace.Exchange exchange) {
        Found found = new Found();
        List<LocatedDifference> before = all(model, exchange, found.tolerated());
        Set<Bytes> keys = before.stream()
                .filter(located -> isStored(located) && tolerance(located).isEmpty())
                .map(LocatedDifference::key)
                .collect(toSet());
        keys.forEach(
                key -> new ShownState(key, exchange.state(), exchange.clock().latest()).adoptInto(model.model()));
        List<LocatedDifference> after = keys.isEmpty() ? before : all(model, exchange, new ArrayList<>());
        Stream.concat(
                        before.stream().filter(PortableComparison::isStored),
                        after.stream().filter(not(PortableComparison::isStored)))
                .forEach(located -> add(located, place(located), found));

        for (Trace.Observation type : exchange.state().stream()
                .filter(observation -> observation.query().get(0).is("TYPE"))
                .toList()) {
            boolean isStream = ReplyForms.text(type.reply()).is("stream");
            stillWrong
                    .computeIfAbsent(type.query().get(1), unseen -> new HashSet<>())
                    .removeIf(place -> !isStream || !DRIFTING.contains(place));
        }
        after.stream()
                .filter(located ->
                        !located.difference().isOfShape() && tolerance(located).isEmpty())
                .forEach(located -> stillWrong
                        .computeIfAbsent(located.key(), unseen -> new HashSet<>())
                        .add(place(located)));
        return found;
    }

    /** Whether a difference in a dump is in state of its own, and not in what a server derives from that. */
    static boolean isStored(LocatedDifference located) {
        return !located.difference().isOfShape()
                && (STORED.contains(located.field()) || located.command().equals("XPENDING"));
    }

    boolean agree(String command, Reply expected, Reply actual) {
        return between(command, ReplyPath.WHOLE, expected, actual).stream()
                .allMatch(difference -> difference.isOfShape() || difference.isOfTimeWithin(slackMillis));
    }

    /** Whether the value that the server gave is this one, apart from its frames and the time that has passed. */
    boolean gives(Difference difference, Reply other) {
        Reply actual = ReplyForms.reframed(difference.path(), other, difference.actual(), new ArrayList<>());
        return actual.equals(other)
                || new Difference(difference.path(), difference.field(), other, actual).isOfTimeWithin(slackMillis);
    }

    private List<LocatedDifference> all(ModelRunner model, Trace.Exchange exchange, List<Tolerance> tolerated) {
        List<LocatedDifference> all = new ArrayList<>();
        for (Trace.Observation observation : exchange.state()) {
            Reply expected = model.read(observation.query(), exchange.clock().latest());
            if (expected instanceof Reply.Failure || UnsupportedError.isSaidBy(observation.reply())) {
                Tolerance.UNANSWERED_QUERY
                        .when(!expected.equals(observation.reply()))
                        .ifPresent(tolerated::add);
            } else {
                all.addAll(inDump(observation, expected));
            }
        }
        return all;
    }

    private List<LocatedDifference> inDump(Trace.Observation observation, Reply expected) {
        Compared last = lastCompared.get(observation.query());
        if (last == null || !last.expected().equals(expected) || !last.actual().equals(observation.reply())) {
            String command = CommandSpecs.name(observation.query());
            Bytes key = LocatedDifference.keyOf(observation.query());
            last = new Compared(
                    expected,
                    observation.reply(),
                    between(command, ReplyPath.WHOLE, expected, observation.reply()).stream()
                            .map(difference -> new LocatedDifference(command, key, 0, observation.query(), difference))
                            .toList());
            lastCompared.put(observation.query(), last);
        }
        return last.differences();
    }

    private static List<Difference> between(String command, ReplyPath path, Reply expected, Reply actual) {
        List<Difference> found = new ArrayList<>();
        Reply sorted = expected.equals(actual) ? actual : ReplyForms.sorted(command, actual);
        if (!sorted.equals(actual)) {
            found.add(firstOutOfOrder(path, sorted, actual));
        }
        for (Difference difference : Difference.between(command, path, expected, sorted)) {
            if (difference.isOfShape()
                    || !ReplyForms.reframed(difference.path(), difference.expected(), difference.actual(), found)
                            .equals(difference.expected())) {
                found.add(difference);
            }
        }
        return found;
    }

    /** The first name that is not where it belongs. */
    private static Difference firstOutOfOrder(ReplyPath path, Reply sorted, Reply actual) {
        return IntStream.range(0, sorted.items().size())
                .filter(i -> !sorted.items().get(i).equals(actual.items().get(i)))
                .limit(1)
                .mapToObj(i -> sorted.items().get(i).items().size()
                                == actual.items().get(i).items().size()
                        ? firstOutOfOrder(
                                path.then(i),
                                sorted.items().get(i),
                                actual.items().get(i))
                        : new Difference(
                                path.then(i),
                                InfoFields.ORDER,
                                sorted.items().get(i),
                                actual.items().get(i)))
                .findFirst()
                .orElse(new Difference(path, InfoFields.ORDER, sorted, actual));
    }

    private void add(LocatedDifference located, String place, Found found) {
        Set<String> wrong = wrongIn(located.key());
        boolean repeats = !located.difference().isOfShape()
                && (wrong.contains(place)
                        || SHOWN_BY.getOrDefault(place, List.of()).stream().anyMatch(wrong::contains));
        tolerance(located)
                .or(() -> Tolerance.REPEAT.when(repeats))
                .ifPresentOrElse(
                        found.tolerated()::add, () -> found.differences().add(located));
    }

    private Optional<Tolerance> tolerance(LocatedDifference located) {
        return Tolerance.OWN_LAYOUT
                .when(new PortableFidelity().isOwnStorage(located.difference()))
                .or(() -> Tolerance.OWN_CLOCK.when(located.difference().isOfTimeWithin(slackMillis)));
    }

    private Set<String> wrongIn(Bytes key) {
        return stillWrong.getOrDefault(key, Set.of());
    }

    static String place(LocatedDifference located) {
        return located.command() + " " + located.field();
    }
}

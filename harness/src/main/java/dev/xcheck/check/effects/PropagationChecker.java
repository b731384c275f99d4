package dev.xcheck.check.effects;

import static java.util.function.Predicate.not;

import dev.xcheck.check.CheckKind;
import dev.xcheck.check.Difference;
import dev.xcheck.check.Evidence;
import dev.xcheck.check.InfoFields;
import dev.xcheck.check.LocatedDifference;
import dev.xcheck.check.Mismatch;
import dev.xcheck.check.Severity;
import dev.xcheck.model.Model;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.ModelRunner;
import dev.xcheck.script.Script;
import dev.xcheck.script.StateQueries;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import dev.xcheck.script.syntax.CommandSpecs;
import dev.xcheck.script.syntax.Role;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The propagation check. What a step passes on is applied to the state before it. That must give the primary's state,
 * or else what the model's own commands give, which lose what a replica is known to lose.
 */
record PropagationChecker(
        Window window, Model primary, Trace.Span clock, boolean clockRunsOn, Script script, Set<Integer> databases) {
    private static final String COUNTER = "changes";

    private static final Set<String> FRAMING = Set.of("MULTI", "EXEC");
    private static final Set<String> OF_EVERY_KEY = Set.of("FLUSHALL", "FLUSHDB", "SWAPDB");

    /** A copy that has run some commands, with the errors that a client would have got for them. */
    private record Follower(ModelRunner runner, Set<String> refusals) {}

    Optional<Mismatch> check() {
        return window.actual().propagated().flatMap(sent -> {
            List<List<Bytes>> commands = sent.commands().stream()
                    .filter(words -> !FRAMING.contains(words.get(0).keyword()))
                    .toList();
            return ofCommands(commands, sent.commands())
                    .or(() -> ofFraming(withoutSelect(sent.commands()), withoutSelect(commands)))
                    .or(() -> ofCounter(sent.changes(), commands));
        });
    }

    private static List<List<Bytes>> withoutSelect(List<List<Bytes>> commands) {
        return commands.stream().filter(words -> !words.get(0).is("SELECT")).toList();
    }

    static boolean isOfEveryKey(List<Bytes> words) {
        return OF_EVERY_KEY.contains(words.get(0).keyword());
    }

    private Optional<Mismatch> ofCommands(List<List<Bytes>> commands, List<List<Bytes>> framed) {
        List<List<Bytes>> expected = window.expected().propagated();
        if (commands.equals(expected)
                || (StateQueries.areCut(script) && Paraphrase.matches(commands, expected, stepMillis()))) {
            return Optional.empty();
        }
        Evidence listed = Evidence.of(EffectText.commands(expected), EffectText.commands(framed));
        Set<Bytes> keys = keysOf(commands, expected);
        Follower actual = follow(commands, keys);
        Follower predicted = follow(expected, keys);

        return databases.stream()
                .flatMap(database -> ofState(database, actual, predicted, keys, commands).stream())
                .findFirst()
                .or(() -> Optional.of(mismatch(
                                "commands",
                                "not exact",
                                Severity.DATA,
                                "passes on a ~ trim, which depends on the replica's nodes",
                                listed))
                        .filter(any -> trimsRoughly(commands) && !trimsRoughly(expected)))
                .or(() -> actual.refusals().stream()
                        .filter(not(predicted.refusals()::contains))
                        .findFirst()
                        .map(refusal -> mismatch(
                                "commands",
                                refusal,
                                Severity.COUNTER,
                                "passes on a command that no client may send",
                                listed)))
                .or(() -> Optional.of(mismatch(
                                "commands",
                                "surplus",
                                Severity.COUNTER,
                                "changes nothing, and passes a command on",
                                listed))
                        .filter(any ->
                                expected.isEmpty() && !window.has(Step.Restore.class) && changesNothing(actual, keys)));
    }

    private static boolean trimsRoughly(List<List<Bytes>> commands) {
        return commands.stream().anyMatch(words -> new Step.Command(0, words).has("~"));
    }

    private Set<Bytes> keysOf(List<List<Bytes>> commands, List<List<Bytes>> expected) {
        List<List<Bytes>> all =
                Stream.concat(commands.stream(), expected.stream()).toList();
        Set<Bytes> keys = new TreeSet<>(
                all.stream().anyMatch(PropagationChecker::isOfEveryKey)
                        ? script.keys()
                        : window.step().keys());
        all.forEach(words -> keys.addAll(CommandSpecs.words(words, Role.KEY)));
        return keys;
    }

    private Follower follow(List<List<Bytes>> commands, Set<Bytes> keys) {
        Follower follower = new Follower(new ModelRunner(window.before().get().copyOf(keys)), new LinkedHashSet<>());
        Model asClient = window.before().get().copyOf(keys);
        for (List<Bytes> words : commands) {
            if (words.get(0).is("RESTORE") && words.size() > 1) {
                follower.runner().play(new Step.Restore(words.get(1)), () -> clock.latest());
            } else {
                follower.runner().model().replay(words, clock.latest());
                asClient.apply(0, words, () -> clock.latest())
                        .reply()
                        .filter(Reply.Failure.class::isInstance)
                        .ifPresent(refusal -> follower.refusals()
                                .add(refusal.toString().split("'", 2)[0].strip()));
            }
        }
        return follower;
    }

    private boolean changesNothing(Follower actual, Set<Bytes> keys) {
        ModelRunner before = follow(List.of(), keys).runner();
        return databases.stream()
                .allMatch(database -> StateQueries.whole(script, keys).stream()
                        .flatMap(query -> Difference.betweenAnswers(
                                query,
                                before.in(database).read(query, clock.latest()),
                                actual.runner().in(database).read(query, clock.latest()))
                                .stream())
                        .allMatch(this::isOwnTime));
    }

    private Optional<Mismatch> ofState(
            int database, Follower actual, Follower predicted, Set<Bytes> keys, List<List<Bytes>> commands) {
        List<LocatedDifference> found = new ArrayList<>();
        for (List<Bytes> query : StateQueries.whole(script, keys)) {
            Reply copied = actual.runner().in(database).read(query, clock.latest());
            List<Difference> unpredicted = Difference.betweenAnswers(
                    query, predicted.runner().in(database).read(query, clock.latest()), copied);
            if (!unpredicted.isEmpty()) {
                for (Difference lost : Difference.betweenAnswers(
                        query, new ModelRunner(primary).in(database).read(query, clock.latest()), copied)) {
                    if (unpredicted.stream().anyMatch(other -> other.overlaps(lost) && !isOwnTime(other))
                            && !isOwnTime(lost)) {
                        found.add(LocatedDifference.inDump(database, query, lost));
                    }
                }
            }
        }
        return InfoFields.worstFirst(found).stream()
                .findFirst()
                .map(located -> mismatch(
                        located.field(),
                        located.difference().kind().words(),
                        InfoFields.severity(located.field()),
                        "passes on what leaves a replica with "
                                + (located.field().equals(InfoFields.REPLY)
                                        ? "another stream"
                                        : "different " + located.field()),
                        located.asEvidence(
                                "the primary has the expected value, and passes on " + EffectText.commands(commands))));
    }

    /**
     * A replica sees its consumers when it runs the commands. And the dumps do not show in which millisecond of a step
     * a record was delivered, in a long script or on a clock that runs on.
     */
    private boolean isOwnTime(Difference difference) {
        return difference.isOfConsumerTime()
                || (difference.field().equals("delivery-time")
                        && (clockRunsOn || StateQueries.areCut(script))
                        && difference.expected() instanceof Reply.Int expected
                        && difference.actual() instanceof Reply.Int actual
                        && Math.abs(expected.value() - actual.value()) <= stepMillis());
    }

    private long stepMillis() {
        return clock.latest() - clock.earliest();
    }

    /** Each reader that is woken runs as a unit of its own. */
    private Optional<Mismatch> ofFraming(List<List<Bytes>> sent, List<List<Bytes>> commands) {
        boolean atomic = commands.size() < 2
                || (sent.get(0).get(0).is("MULTI")
                        && sent.size() == commands.size() + 2
                        && sent.get(sent.size() - 1).get(0).is("EXEC"));
        return atomic || !window.isOneStep() || mayHoldReaders(commands)
                ? Optional.empty()
                : Optional.of(mismatch(
                        "commands",
                        "not atomic",
                        Severity.DATA,
                        "passes on its commands outside one transaction",
                        Evidence.of("MULTI ; ... ; EXEC", EffectText.commands(sent))));
    }

    /** Whether some of them may be from a blocked reader. Only one in a group passes anything on. */
    private boolean mayHoldReaders(List<List<Bytes>> commands) {
        List<Bytes> keys = commands.stream()
                .flatMap(words -> CommandSpecs.words(words, Role.KEY).stream())
                .toList();
        // A reader can block and be served by the timer before xcheck has seen it blocked.
        boolean mayHaveWaited =
                stepMillis() > 0 && window.step() instanceof Step.Command read && read.mayBlock() && read.has("CLAIM");
        return mayHaveWaited
                || window.before().get().blockedReads().stream()
                        .anyMatch(read -> read.inGroup() && !Collections.disjoint(read.keys(), keys));
    }

    /** The counter decides when a server saves, so a change that it misses may never be saved. */
    private Optional<Mismatch> ofCounter(OptionalLong changes, List<List<Bytes>> commands) {
        if (changes.isEmpty()
                || !window.isOneStep()
                || !(window.step() instanceof Step.Command)
                || commands.stream().anyMatch(PropagationChecker::isOfEveryKey)) {
            return Optional.empty();
        }
        if (changes.getAsLong() == 0 && !commands.isEmpty()) {
            return Optional.of(mismatch(
                    COUNTER,
                    "not counted",
                    Severity.COUNTER,
                    "changes a key, and leaves the change counter as it was",
                    Evidence.of(EffectText.RISE, EffectText.NOTHING)));
        }
        return changes.getAsLong() > 0
                        && commands.isEmpty()
                        && window.expected().signals().isEmpty()
                ? Optional.of(mismatch(
                        COUNTER,
                        "counted",
                        Severity.COUNTER,
                        "changes nothing, and raises the change counter",
                        Evidence.of(EffectText.NOTHING, EffectText.RISE)))
                : Optional.empty();
    }

    private Mismatch mismatch(String field, String kind, Severity severity, String words, Evidence evidence) {
        return window.mismatch(CheckKind.PROPAGATION, field, kind, severity, words, evidence);
    }
}

package dev.xcheck.check.model;

import static java.util.stream.Collectors.toCollection;

import dev.xcheck.check.CommandReply;
import dev.xcheck.check.Difference;
import dev.xcheck.check.ExactFidelity;
import dev.xcheck.check.InfoFields;
import dev.xcheck.check.LocatedDifference;
import dev.xcheck.check.Tolerance;
import dev.xcheck.check.UnconfirmedDifferences;
import dev.xcheck.model.Model;
import dev.xcheck.model.call.Outcome;
import dev.xcheck.model.call.WokenClient;
import dev.xcheck.model.coverage.Mark;
import dev.xcheck.model.profile.UnconfirmedRule;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.ModelRunner;
import dev.xcheck.script.ReplyPath;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import dev.xcheck.script.TransactionTracker;
import dev.xcheck.script.syntax.CommandSpecs;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Compares the model's replies with a server's through one script, skipping counters already reported as wrong. */
final class StepComparison {
    private static final Comparator<WokenClient> BY_CLIENT = Comparator.comparingInt(WokenClient::client);

    /** The fields that are no longer compared, by key. */
    private final Map<Bytes, Set<String>> setAside = new HashMap<>();

    private final TransactionTracker transactions = new TransactionTracker();
    private final Set<String> absent = new HashSet<>();
    private final Set<String> notices = new TreeSet<>();
    private final Script script;
    private final ExactFidelity fidelity;
    private final Set<UnconfirmedRule> assumedInDumps = EnumSet.noneOf(UnconfirmedRule.class);
    private long slackMillis;

    /** The readings of the clock around the step that is being compared. */
    private Trace.Span bracket = new Trace.Span(0, 0);

    StepComparison(Script script, ExactFidelity fidelity) {
        this.script = script;
        this.fidelity = fidelity;
    }

    /** What the server has that the model does not know. */
    Set<String> notices() {
        return notices;
    }

    /** The attempt, less the differences that rest on unconfirmed rules. Each rule that has some gets a notice. */
    StepAttempt confirmedPart(StepAttempt attempt) {
        StepAttempt left = attempt;
        for (UnconfirmedRule rule : UnconfirmedRule.values()) {
            if (rule.reach() != UnconfirmedRule.Reach.ABORT
                    && fidelity.doubts(rule)
                    && (attempt.outcome().assumed().contains(rule) || assumedInDumps.contains(rule))
                    && left.excusing(rule).distance() < left.distance()) {
                left = left.excusing(rule);
                notices.add(UnconfirmedDifferences.notice(rule));
            }
        }
        return left;
    }

    /**
     * Whether just one side has aborted an EXEC, and only an unconfirmed rule says which is right. That gets a notice.
     */
    boolean doubtsWatch(StepAttempt attempt) {
        List<UnconfirmedRule> rules = attempt.outcome().assumed().stream()
                .filter(rule -> rule.reach() == UnconfirmedRule.Reach.ABORT
                        && fidelity.doubts(rule)
                        && UnconfirmedDifferences.mayBeAtWork(rule, attempt.inReply()))
                .toList();
        rules.forEach(rule -> notices.add(UnconfirmedDifferences.notice(rule)));
        return !rules.isEmpty();
    }

    /** The step, or the commands of the transaction that it ends. */
    List<Step> carriedOutBy(Step step) {
        return step.name().equals("EXEC")
                ? transactions.answeredBy(step).stream()
                        .map(script.steps()::get)
                        .toList()
                : List.of(step);
    }

    /** Compares what each woken client got. The order in which replies arrive on several sockets means nothing. */
    static boolean sameWaits(Outcome expected, Trace.Exchange actual) {
        if (expected.reply().isPresent() != actual.reply().isPresent()
                || expected.woken().size() != actual.woken().size()) {
            return false;
        }
        return actual.woken().isEmpty()
                || woken(expected)
                        .equals(actual.woken().stream().sorted(BY_CLIENT).toList());
    }

    static List<WokenClient> woken(Outcome outcome) {
        return outcome.woken().stream().sorted(BY_CLIENT).toList();
    }

    /** Differences in a step's reply. In EXEC's, each is put down to the queued command that it answers. */
    List<LocatedDifference> inReply(
            Step step, Optional<Reply> modelReply, Optional<Reply> serverReply, List<Tolerance> tolerated) {
        if (modelReply.isEmpty()
                || serverReply.isEmpty()
                || modelReply.equals(serverReply)
                || !(step instanceof Step.Command command)) {
            return List.of();
        }
        Reply expected = modelReply.get();
        Reply actual = serverReply.get();
        List<Step> queued =
                transactions.answeredBy(step).stream().map(script.steps()::get).toList();
        List<LocatedDifference> found = CommandReply.split(command, queued, expected, actual).stream()
                .flatMap(part -> inPart(part, tolerated))
                .collect(toCollection(ArrayList::new));
        if (fidelity.clockRunsOn()
                && !queued.isEmpty()
                && found.removeIf(located -> RunningClock.explains(located.difference(), bracket))) {
            tolerated.add(Tolerance.RUNNING_CLOCK);
        }
        return untolerated(found, tolerated);
    }

    private static Stream<LocatedDifference> inPart(CommandReply part, List<Tolerance> tolerated) {
        Reply actual = part.command().isScripted() ? saturated(part.actual(), part.expected()) : part.actual();
        if (!actual.equals(part.actual())) {
            tolerated.add(Tolerance.LUA_OVERFLOW);
        }
        return Difference.between(part.command().name(), part.path(), part.expected(), actual).stream()
                .map(difference -> LocatedDifference.inReplyTo(part.command(), difference));
    }

    /**
     * The reply as an ARM processor would give it: with 2^63 - 1 where the model has that, and x86 has made -2^63 of
     * it.
     */
    private static Reply saturated(Reply actual, Reply expected) {
        if (actual.equals(new Reply.Int(Long.MIN_VALUE)) && expected.equals(new Reply.Int(Long.MAX_VALUE))) {
            return expected;
        }
        List<Reply> items = actual.items();
        if (items.size() != expected.items().size()
                || !(actual instanceof Reply.Array || actual instanceof Reply.Pairs)) {
            return actual;
        }
        List<Reply> changed = IntStream.range(0, items.size())
                .mapToObj(i -> saturated(items.get(i), expected.items().get(i)))
                .toList();
        return actual instanceof Reply.Pairs ? new Reply.Pairs(changed) : new Reply.Array(changed);
    }

    /** Differences in the dumps after a step. Adds the marks that the model met in making its own. */
    List<LocatedDifference> inState(
            ModelRunner model, Trace.Exchange exchange, Set<Mark> marks, List<Tolerance> tolerated) {
        List<LocatedDifference> found = new ArrayList<>(0);
        Trace.Span clock = exchange.clock();
        for (Trace.Observation observation : exchange.state()) {
            // A dump reads the clock for itself, and idle times show it.
            List<LocatedDifference> closest = inReading(model, observation, clock.earliest(), marks, tolerated);
            for (long now = clock.latest(); now > clock.earliest() && isAboutIdling(closest); now--) {
                List<LocatedDifference> other = inReading(model, observation, now, marks, new ArrayList<>());
                closest = other.size() < closest.size() ? other : closest;
            }
            found.addAll(closest);
        }
        return found;
    }

    private static boolean isAboutIdling(List<LocatedDifference> differences) {
        return differences.stream().anyMatch(one -> one.difference().isOfIdleTime());
    }

    private List<LocatedDifference> inReading(
            ModelRunner model, Trace.Observation observation, long now, Set<Mark> marks, List<Tolerance> tolerated) {
        Outcome outcome = model.in(observation.database()).inspect(observation.query(), now);
        marks.addAll(outcome.marks());
        assumedInDumps.addAll(outcome.assumed());
        Reply expected = outcome.reply().orElseThrow();
        if (expected.equals(observation.reply())) {
            return List.of();
        }

        String command = CommandSpecs.name(observation.query());
        return untolerated(
                Difference.between(command, ReplyPath.WHOLE, expected, observation.reply()).stream()
                        .map(difference ->
                                LocatedDifference.inDump(observation.database(), observation.query(), difference))
                        .toList(),
                tolerated);
    }

    private List<LocatedDifference> untolerated(List<LocatedDifference> differences, List<Tolerance> tolerated) {
        List<LocatedDifference> left = new ArrayList<>();
        for (LocatedDifference located : differences) {
            Optional<Tolerance> tolerance = isRepeat(located)
                    ? Optional.of(Tolerance.REPEAT)
                    : fidelity.tolerance(located, slackMillis, notices);
            tolerance.ifPresentOrElse(tolerated::add, () -> left.add(located));
        }
        return left;
    }

    private boolean isRepeat(LocatedDifference located) {
        return located.difference().isOfShape()
                ? absent.contains(located.command() + " " + located.field())
                : setAside.getOrDefault(located.key(), Set.of()).contains(located.field());
    }

    /** Called before each step. A counter that is already wrong stays excluded when its stream is renamed or copied. */
    void before(Step step, Trace.Span clock) {
        assumedInDumps.clear();
        bracket = clock;
        long took = clock.latest() - clock.earliest() - (step instanceof Step.Wait wait ? wait.millis() : 0);
        slackMillis = fidelity.slackAfter(slackMillis, took, script);
        if (setAside.isEmpty()) {
            return;
        }
        for (Step done : carriedOutBy(step)) {
            List<Bytes> keys = done.keys();
            if (done.name().matches("RENAME|COPY") && keys.size() == 2) {
                setAsideIn(keys.get(1)).addAll(setAsideIn(keys.get(0)));
            }
        }
    }

    private Set<String> setAsideIn(Bytes key) {
        return setAside.computeIfAbsent(key, unseen -> new HashSet<>());
    }

    /** Called after each step. Says whether model and server are still close enough to compare the next. */
    boolean goOnAfter(int index, Step step, StepAttempt attempt) {
        Model model = attempt.after().model();
        transactions.follow(step, index, attempt.outcome().reply());
        setAside.keySet().removeIf(key -> model.keyspace().stream(key).isEmpty());
        for (LocatedDifference located : attempt.inState()) {
            if (located.difference().isOfShape()) {
                absent.add(located.command() + " " + located.field());
                continue;
            }
            Optional<Set<String>> spoiled = InfoFields.spoiledBy(located.field());
            if (spoiled.isEmpty()) {
                return false;
            }
            setAsideIn(located.key()).addAll(spoiled.get());
        }
        // No dump shows a transaction or a watch, so a wrong reply about one may hide a difference in state.
        return attempt.waitsAgree()
                && (attempt.inReply().isEmpty()
                        || !(step instanceof Step.Command command && isOfTransaction(command, attempt)));
    }

    private static boolean isOfTransaction(Step.Command command, StepAttempt attempt) {
        return attempt.after().model().inTransaction(command.client())
                || Set.of("MULTI", "DISCARD", "WATCH", "UNWATCH", "CONFIG SET").contains(command.name());
    }
}

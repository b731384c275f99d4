package dev.xcheck.check;

import dev.xcheck.finding.Tolerance;
import dev.xcheck.model.Model;
import dev.xcheck.model.command.Outcome;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.Mark;
import dev.xcheck.script.CommandSpecs;
import dev.xcheck.script.ModelRunner;
import dev.xcheck.script.ReplyPath;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Compares the model's answers with a server's through one script, leaving out counters that have gone wrong. */
final class StepComparison {
    private static final Comparator<Trace.Woken> BY_CLIENT = Comparator.comparingInt(Trace.Woken::client);

    /** By key. */
    private final Map<Bytes, Set<String>> setAside = new HashMap<>();

    private final Map<Integer, List<Step.Command>> queuedByClient = new HashMap<>();
    private final Set<String> absent = new HashSet<>();
    private final Tolerances tolerances;

    StepComparison(Tolerances tolerances) {
        this.tolerances = tolerances;
    }

    /** The step, or the commands of the transaction that it ends. */
    List<Step> carriedOutBy(Step step) {
        return step instanceof Step.Command command && command.name().equals("EXEC")
                ? List.copyOf(queuedByClient.getOrDefault(command.client(), List.of()))
                : List.of(step);
    }

    /** The order of serving shows in what each client gets; the order of arrival on several sockets means nothing. */
    static boolean sameWaits(Outcome expected, Trace.Exchange actual) {
        if (expected.reply().isPresent() != actual.reply().isPresent()
                || expected.woken().size() != actual.woken().size()) {
            return false;
        }
        return actual.woken().isEmpty()
                || woken(expected)
                        .equals(actual.woken().stream().sorted(BY_CLIENT).toList());
    }

    static List<Trace.Woken> woken(Outcome outcome) {
        return outcome.woken().stream()
                .map(wake -> new Trace.Woken(wake.client(), wake.reply()))
                .sorted(BY_CLIENT)
                .toList();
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
        List<Step.Command> queued = queuedByClient.getOrDefault(command.client(), List.of());
        if (!isListOf(queued, expected) || !isListOf(queued, actual)) {
            return untolerated(between(command, ReplyPath.WHOLE, expected, actual), tolerated);
        }
        List<LocatedDifference> found = new ArrayList<>();
        for (int i = 0; i < queued.size(); i++) {
            found.addAll(between(
                    queued.get(i),
                    ReplyPath.WHOLE.then(i),
                    expected.items().get(i),
                    actual.items().get(i)));
        }
        return untolerated(found, tolerated);
    }

    private static List<LocatedDifference> between(Step.Command command, ReplyPath path, Reply expected, Reply actual) {
        return Difference.between(command.name(), path, expected, actual).stream()
                .map(difference -> LocatedDifference.inReplyTo(command, difference))
                .toList();
    }

    private static boolean isListOf(List<Step.Command> queued, Reply reply) {
        return reply instanceof Reply.Array && reply.items().size() == queued.size();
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
        return differences.stream()
                .anyMatch(one -> one.field().equals("idle") || one.field().equals("inactive"));
    }

    private List<LocatedDifference> inReading(
            ModelRunner model, Trace.Observation observation, long now, Set<Mark> marks, List<Tolerance> tolerated) {
        Outcome outcome = model.inspect(observation.query(), now);
        marks.addAll(outcome.marks());
        Reply expected = outcome.reply().orElseThrow();
        if (expected.equals(observation.reply())) {
            return List.of();
        }
        if (tolerances.skipsReading(expected, observation.reply())) {
            tolerated.add(Tolerance.UNANSWERED_QUERY);
            return List.of();
        }
        String command = new Step.Command(0, observation.query()).name();
        return untolerated(
                Difference.between(command, ReplyPath.WHOLE, expected, observation.reply()).stream()
                        .map(difference -> LocatedDifference.inDump(observation.query(), difference))
                        .toList(),
                tolerated);
    }

    private List<LocatedDifference> untolerated(List<LocatedDifference> differences, List<Tolerance> tolerated) {
        List<LocatedDifference> left = new ArrayList<>();
        for (LocatedDifference observed : differences) {
            Optional<Tolerance> tolerance = isRepeat(observed)
                    ? Optional.of(Tolerance.REPEAT)
                    : tolerances.tolerance(observed.command(), observed.difference());
            tolerance.ifPresentOrElse(tolerated::add, () -> left.add(observed));
        }
        return left;
    }

    private boolean isRepeat(LocatedDifference observed) {
        return observed.difference().isOfOutline()
                ? absent.contains(observed.command() + " " + observed.field())
                : setAside.getOrDefault(observed.key(), Set.of()).contains(observed.field());
    }

    /** A counter that is wrong stays so in a stream that the step is about to rename or copy. */
    void before(Step step) {
        if (setAside.isEmpty()) {
            return;
        }
        for (Step done : carriedOutBy(step)) {
            List<Bytes> keys = CommandSpecs.keys(done);
            if (done instanceof Step.Command command && command.name().matches("RENAME|COPY") && keys.size() == 2) {
                setAsideIn(keys.get(1)).addAll(setAsideIn(keys.get(0)));
            }
        }
    }

    private Set<String> setAsideIn(Bytes key) {
        return setAside.computeIfAbsent(key, unseen -> new HashSet<>());
    }

    /** Takes note of a step as it has been settled, and says whether model and server are close enough to go on. */
    boolean goOnAfter(Step step, StepAttempt attempt) {
        Model model = attempt.after().model();
        if (step instanceof Step.Command command
                && attempt.outcome().reply().equals(Optional.of(Reply.Status.QUEUED))) {
            queuedByClient
                    .computeIfAbsent(command.client(), client -> new ArrayList<>())
                    .add(command);
        } else if (!queuedByClient.isEmpty()) {
            queuedByClient.keySet().removeIf(client -> !model.inTransaction(client));
        }
        setAside.keySet().removeIf(key -> model.keyspace().stream(key).isEmpty());
        for (LocatedDifference observed : attempt.inState()) {
            if (observed.difference().isOfOutline()) {
                absent.add(observed.command() + " " + observed.field());
                continue;
            }
            Optional<Set<String>> spoiled = tolerances.spoiledBy(observed.field());
            if (spoiled.isEmpty()) {
                return false;
            }
            setAsideIn(observed.key()).addAll(spoiled.get());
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

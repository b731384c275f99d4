package dev.xcheck.check;

import dev.xcheck.model.command.Outcome;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.Mark;
import dev.xcheck.script.Playback;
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
final class Comparison {
    private static final Comparator<Trace.Woken> BY_CLIENT = Comparator.comparingInt(Trace.Woken::client);

    private final Set<String> setAside = new HashSet<>();
    private final Map<Integer, List<Step.Command>> queuedByClient = new HashMap<>();

    private final Set<String> absent = new HashSet<>();
    private final Allowances allowances;

    Comparison(Allowances allowances) {
        this.allowances = allowances;
    }

    /** The step, or the commands of the transaction that it ends. */
    List<Step> carriedOutBy(Step step) {
        return step instanceof Step.Command command && command.name().equals("EXEC")
                ? List.copyOf(queuedByClient.getOrDefault(command.client(), List.of()))
                : List.of(step);
    }

    Set<String> setAside() {
        return Set.copyOf(setAside);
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
    List<Observed> inReply(Step step, Optional<Reply> modelReply, Optional<Reply> serverReply) {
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
            return compare(command.name(), List.of(), ReplyPath.WHOLE, expected, actual);
        }
        List<Observed> found = new ArrayList<>();
        for (int i = 0; i < queued.size(); i++) {
            ReplyPath path = ReplyPath.WHOLE.then(i);
            found.addAll(compare(
                    queued.get(i).name(),
                    List.of(),
                    path,
                    expected.items().get(i),
                    actual.items().get(i)));
        }
        return found;
    }

    private static boolean isListOf(List<Step.Command> queued, Reply reply) {
        return reply instanceof Reply.Array && reply.items().size() == queued.size();
    }

    /** Differences in the dumps after a step. Adds the marks that the model met in making its own. */
    List<Observed> inState(Playback model, Trace.Exchange exchange, Set<Mark> marks) {
        List<Observed> found = new ArrayList<>(0);
        Trace.Span clock = exchange.clock();
        for (Trace.Reading reading : exchange.state()) {
            // A dump reads the clock for itself, and idle times show it.
            List<Observed> closest = inReading(model, reading, clock.earliest(), marks);
            for (long now = clock.latest(); now > clock.earliest() && isAboutIdling(closest); now--) {
                List<Observed> other = inReading(model, reading, now, marks);
                closest = other.size() < closest.size() ? other : closest;
            }
            found.addAll(closest);
        }
        return found;
    }

    private static boolean isAboutIdling(List<Observed> differences) {
        return differences.stream()
                .anyMatch(one -> one.field().equals("idle") || one.field().equals("inactive"));
    }

    private List<Observed> inReading(Playback model, Trace.Reading reading, long now, Set<Mark> marks) {
        Outcome outcome = model.inspect(reading.query(), now);
        marks.addAll(outcome.marks());
        Reply expected = outcome.reply().orElseThrow();
        if (expected.equals(reading.reply()) || allowances.skipsReading(expected, reading.reply())) {
            return List.of();
        }
        String command = new Step.Command(0, reading.query()).name();
        return compare(command, reading.query(), ReplyPath.WHOLE, expected, reading.reply());
    }

    private List<Observed> compare(String command, List<Bytes> query, ReplyPath path, Reply expected, Reply actual) {
        return Difference.between(command, path, expected, actual).stream()
                .filter(difference -> !isSetAside(command, difference) && !allowances.allows(command, difference))
                .map(difference -> new Observed(command, query, difference))
                .toList();
    }

    private boolean isSetAside(String command, Difference difference) {
        return difference.isOfPresence()
                ? absent.contains(command + " " + difference.field())
                : setAside.contains(difference.field());
    }

    /** Takes note of a step as it has been settled, and says whether model and server are close enough to go on. */
    boolean goOnAfter(Step step, Attempt attempt) {
        if (step instanceof Step.Command command
                && attempt.outcome().reply().equals(Optional.of(Reply.Status.QUEUED))) {
            queuedByClient
                    .computeIfAbsent(command.client(), client -> new ArrayList<>())
                    .add(command);
        } else if (!queuedByClient.isEmpty()) {
            queuedByClient.keySet().removeIf(client -> !attempt.after().model().inTransaction(client));
        }
        for (Observed observed : attempt.inState()) {
            if (observed.difference().isOfPresence()) {
                absent.add(observed.command() + " " + observed.field());
                continue;
            }
            Optional<Set<String>> spoiled = allowances.spoiledBy(observed.field());
            if (spoiled.isEmpty()) {
                return false;
            }
            setAside.addAll(spoiled.get());
        }
        // No dump shows a transaction or a watch, so a wrong reply about one may hide a difference in state.
        return attempt.waitsAgree()
                && (attempt.inReply().isEmpty()
                        || !(step instanceof Step.Command command && isOfTransaction(command, attempt)));
    }

    private static boolean isOfTransaction(Step.Command command, Attempt attempt) {
        return attempt.after().model().inTransaction(command.client())
                || Set.of("MULTI", "DISCARD", "WATCH", "UNWATCH", "CONFIG SET").contains(command.name());
    }
}

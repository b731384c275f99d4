package dev.xcheck.check.model;

import static java.util.stream.Collectors.toSet;

import dev.xcheck.check.StreamSnapshot;
import dev.xcheck.model.Model;
import dev.xcheck.model.call.Outcome;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.BlockedRead;
import dev.xcheck.model.state.DatabaseKey;
import dev.xcheck.script.ReplyPath;
import dev.xcheck.script.StateQueries;
import dev.xcheck.script.Trace;
import dev.xcheck.script.syntax.CommandSpecs;
import dev.xcheck.script.syntax.Role;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Follows a server's timer in retrying the readers of keys on which someone is blocked with CLAIM. It may do so for
 * each key at other times, and more than once in a step. Only a reader's last retry leaves a trace, and its time is the
 * seen-time of the reader's consumer.
 */
final class ClaimRetries {
    /** @param isNew whether the model has yet to see the reader run at that time */
    private record Retry(int client, DatabaseKey key, long time, boolean isNew) {}

    private ClaimRetries() {}

    /** Whether the step's dumps show a reader to have run later than the model has seen it. */
    static boolean areShown(Model model, Trace.Exchange exchange) {
        return shown(model, exchange).stream().anyMatch(Retry::isNew);
    }

    /** Retries each reader that the step's dumps show to have run, in the order of their times. */
    static Outcome follow(Model model, Trace.Exchange exchange) {
        if (model.blockedClients().isEmpty()) {
            return Outcome.NONE;
        }
        List<Retry> shown = shown(model, exchange);
        // A retry sends a reader to the back of its queue, so all readers of a key have to make it.
        Set<DatabaseKey> retried =
                shown.stream().filter(Retry::isNew).map(Retry::key).collect(toSet());
        Outcome outcome = Outcome.NONE;
        for (Retry retry : shown) {
            if (retried.contains(retry.key())) {
                outcome = outcome.then(model.timer().retry(retry.client(), retry.time()));
            }
        }
        return outcome;
    }

    private static List<Retry> shown(Model model, Trace.Exchange exchange) {
        return model.timer().retriable().entrySet().stream()
                .flatMap(reader -> shown(reader.getKey(), reader.getValue(), model, exchange).stream())
                // A reader may have timed out before the others on its key were retried.
                .filter(retry ->
                        retry.isNew() || exchange.woken().stream().noneMatch(woken -> woken.client() == retry.client()))
                .sorted(Comparator.comparingLong(Retry::time))
                .toList();
    }

    private static Optional<Retry> shown(int client, BlockedRead read, Model model, Trace.Exchange exchange) {
        int database = model.databaseOf(client);
        boolean served = exchange.woken().stream()
                .anyMatch(woken -> woken.client() == client && !(woken.reply() instanceof Reply.Nil));
        for (Trace.Observation dump : exchange.state()) {
            if (read.inGroup()
                    && dump.database() == database
                    && StateQueries.isOfStream(dump.query())
                    && read.keys().contains(dump.query().get(2))) {
                long before = seenTime(
                        model.in(database).inspect(dump.query(), 0).reply().orElseThrow(), read);
                long time = seenTime(dump.reply(), read);
                if (time >= before && time <= exchange.clock().latest()) {
                    return Optional.of(new Retry(
                            client, new DatabaseKey(database, dump.query().get(2)), time, served || time > before));
                }
            }
        }
        return Optional.empty();
    }

    /** That of the reader's consumer in a reply to XINFO STREAM FULL; -1 if it has none. */
    private static long seenTime(Reply stream, BlockedRead read) {
        return new StreamSnapshot.Part(() -> ReplyPath.WHOLE, stream)
                .parts("groups").stream()
                        .filter(group -> isNamed(group, read, Role.GROUP))
                        .flatMap(group -> group.parts("consumers").stream())
                        .filter(consumer -> isNamed(consumer, read, Role.CONSUMER))
                        .flatMapToLong(consumer -> consumer.number("seen-time").stream())
                        .findFirst()
                        .orElse(-1);
    }

    /** Of an option that is given twice, the last counts. */
    private static boolean isNamed(StreamSnapshot.Part part, BlockedRead read, Role role) {
        List<Bytes> names = CommandSpecs.words(read.words(), role);
        return names.get(names.size() - 1).equals(part.name());
    }
}

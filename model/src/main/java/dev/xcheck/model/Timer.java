package dev.xcheck.model;

import dev.xcheck.model.call.Outcome;
import dev.xcheck.model.command.ModelServer;
import dev.xcheck.model.profile.Feature;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.BlockedRead;
import dev.xcheck.model.state.DatabaseKey;
import dev.xcheck.model.state.Group;
import dev.xcheck.model.state.PendingEntry;
import dev.xcheck.model.state.Producers;
import dev.xcheck.model.state.RedisStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What a server does between commands: it times out blocked clients, expires keys, sweeps expired idempotent IDs, and
 * retries readers that are blocked with CLAIM. The model does each only when it is called.
 */
public final class Timer {

    private final ModelServer server;

    /** That of the keys which a method is given by name. */
    private final int database;

    Timer(ModelServer server, int database) {
        this.server = server;
        this.database = database;
    }

    /** When a blocked client is due to time out; {@link Long#MAX_VALUE} if it never is. */
    public long deadline(int client) {
        BlockedRead wait = server.clients().waits().get(client);
        return wait == null ? Long.MAX_VALUE : wait.deadline();
    }

    /** Ends a client's wait as its timeout would. Gives nothing if it is not blocked. */
    public Outcome timeOut(int client) {
        return server.run(ModelServer.PRIMARY, Bytes.list("CLIENT", "UNBLOCK", client), () -> 0)
                .withoutReply();
    }

    /** Does all that is due by this time, as a timer that is never late would. */
    public Outcome runAt(long now) {
        Outcome outcome = expire(now - 1, key -> true).then(check(now));
        for (int client : new TreeSet<>(server.clients().waits().keySet())) {
            outcome = deadline(client) <= now ? outcome.then(timeOut(client)) : outcome;
        }
        sweep(now);
        return outcome;
    }

    /**
     * Removes the keys that the server has reached, of those whose deadline has come. A timer may be a millisecond
     * ahead of a command, which removes a key only after that.
     */
    public Outcome expire(long now, Predicate<DatabaseKey> isReached) {
        List<DatabaseKey> keys = expired(now);
        keys.removeIf(isReached.negate());
        return keys.isEmpty() ? Outcome.NONE : server.expire(keys, now);
    }

    /** The keys whose deadline has come by this time, and that are still there. */
    public List<DatabaseKey> expired(long now) {
        return server.databases().expired(now + 1);
    }

    /** Whether it may retry a reader or remove a key by this time. */
    public boolean hasWorkBy(long now) {
        return nextCheck() <= now || !expired(now).isEmpty();
    }

    /** The times up to {@code now} at which idempotent IDs expired that are still remembered, in order. */
    public List<Long> expiries(long now) {
        return producers()
                .flatMap(producers -> producers.expiries(now).stream())
                .distinct()
                .sorted()
                .toList();
    }

    /** Whether a sweep at this time would find anything to forget. */
    public boolean mayForget(long now) {
        return producers().anyMatch(producers -> producers.mayForget(now));
    }

    /** Forgets the idempotent IDs that any sweep must have reached by this time. */
    public void dropOverdue(long now) {
        producers().forEach(producers -> producers.dropOverdue(now));
    }

    /** Forgets the idempotent IDs that have expired by this time. */
    public void sweep(long now) {
        producers().forEach(producers -> noteSweep(producers.sweep(now)));
    }

    /** The same for one stream, since a sweep may reach some streams and not yet others. */
    public void sweep(Bytes key, long now) {
        stream(database, key).ifPresent(stream -> noteSweep(stream.producers().sweep(now)));
    }

    /** Forgets a stream's producers that have no idempotent ID. */
    public void dropIdleProducers(Bytes key) {
        stream(database, key).ifPresent(stream -> noteSweep(stream.producers().dropIdleProducers()));
    }

    private void noteSweep(boolean dropped) {
        server.databases().get(database).uncountedIf(Quirk.SWEEP_MISSES_SLOT_STATS, dropped);
    }

    /** From when a blocked client has an entry to claim; {@link Long#MAX_VALUE} if it never will as things stand. */
    public long claimableAt(int client) {
        BlockedRead wait = server.clients().waits().get(client);
        return wait == null
                ? Long.MAX_VALUE
                : wait.claiming()
                        .map(claiming -> idleEnoughAt(client, wait, claiming, false))
                        .orElse(Long.MAX_VALUE);
    }

    /** From when a server may retry some reader that is blocked with CLAIM, even if that finds nothing. */
    public long nextCheck() {
        long next = Long.MAX_VALUE;
        for (Map.Entry<Integer, BlockedRead> wait : server.clients().waits().entrySet()) {
            next = Math.min(next, nextCheck(wait.getKey(), wait.getValue()));
        }
        return next;
    }

    /** Retries the clients that are blocked on the keys of a CLAIM reader whose retry is due. */
    public Outcome check(long now) {
        List<DatabaseKey> keys = new ArrayList<>();
        server.clients().waits().forEach((client, wait) -> {
            if (nextCheck(client, wait) <= now) {
                wait.keys()
                        .forEach(
                                key -> keys.add(new DatabaseKey(server.clients().database(client), key)));
            }
        });
        return server.wake(keys, () -> now);
    }

    /** Retries one blocked client. A server reads its clock anew for each. */
    public Outcome retry(int client, long now) {
        return server.retry(client, () -> now);
    }

    /**
     * The blocked clients that a server may retry at any time, in the order of their queues. It keeps a key's timer
     * although the record or the CLAIM that set it has gone.
     */
    public Map<Integer, BlockedRead> retriable() {
        Map<Integer, BlockedRead> readers = new LinkedHashMap<>(server.clients().waits());
        readers.keySet().removeIf(client -> !server.clients().awaitsClaimedKey(client));
        return readers;
    }

    private long nextCheck(int client, BlockedRead wait) {
        return wait.claiming()
                .map(claiming ->
                        Math.min(after(claiming.since(), claiming), idleEnoughAt(client, wait, claiming, true)))
                .orElse(Long.MAX_VALUE);
    }

    /**
     * When the first record has idled long enough.
     *
     * @param atTheEarliest whether to count the records that a server may look at in vain, or may overlook
     */
    private long idleEnoughAt(int client, BlockedRead wait, BlockedRead.Claiming claiming, boolean atTheEarliest) {
        long first = Long.MAX_VALUE;
        for (Bytes key : wait.keys()) {
            RedisStream stream = stream(server.clients().database(client), key).orElseGet(RedisStream::new);
            Group group = stream.groups().get(claiming.group());
            if (group == null) {
                continue;
            }
            for (PendingEntry record : group.pending().values()) {
                if (atTheEarliest) {
                    first = Math.min(first, after(record.deliveryTime(), claiming));
                } else if (stream.entries().containsKey(record.id())) {
                    first = Math.min(first, after(group.noticedDeliveryTime(record), claiming));
                }
            }
        }
        return first;
    }

    private static long after(long time, BlockedRead.Claiming claiming) {
        return time + Math.min(claiming.minIdle(), Long.MAX_VALUE - time);
    }

    private Optional<RedisStream> stream(int number, Bytes key) {
        return server.databases().get(number).stream(key);
    }

    private Stream<Producers> producers() {
        return server.profile().has(Feature.IDMP)
                ? server.databases().streams().map(RedisStream::producers)
                : Stream.empty();
    }
}

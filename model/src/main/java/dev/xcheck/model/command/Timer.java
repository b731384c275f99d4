package dev.xcheck.model.command;

import dev.xcheck.model.profile.Feature;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.BlockedRead;
import dev.xcheck.model.state.Group;
import dev.xcheck.model.state.PendingEntry;
import dev.xcheck.model.state.Producers;
import dev.xcheck.model.state.RedisStream;
import dev.xcheck.model.state.Value;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;

/**
 * What a server does of its own accord, at moments that no client chooses: it sweeps expired idempotent IDs away, and
 * lets readers that are blocked with CLAIM look again. The model does either only when told to.
 */
public record Timer(ModelServer server) {
    /** The times up to {@code now} at which idempotent IDs expired that are still remembered, in order. */
    public List<Long> expiries(long now) {
        if (!server.profile().has(Feature.IDMP)) {
            return List.of();
        }
        SortedSet<Long> times = new TreeSet<>();
        forEachStream(producers -> times.addAll(producers.expiries(now)));
        return List.copyOf(times);
    }

    /** Whether a sweep at this time would find anything to forget. */
    public boolean mayForget(long now) {
        if (server.profile().has(Feature.IDMP)) {
            for (Value value : server.keyspace().values().values()) {
                if (value instanceof RedisStream stream && stream.producers().mayForget(now)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Forgets the idempotent IDs that any sweep must have reached by this time. */
    public void dropOverdue(long now) {
        forEachStream(producers -> producers.dropOverdue(now));
    }

    /** Forgets the idempotent IDs that have expired by this time. */
    public void sweep(long now) {
        forEachStream(producers -> producers.sweep(now));
    }

    /** From when a blocked client has an entry to claim; {@link Long#MAX_VALUE} if it never will as things stand. */
    public long claimableAt(int client) {
        BlockedRead wait = server.clients().waits().get(client);
        return wait == null
                ? Long.MAX_VALUE
                : wait.claiming()
                        .map(claiming -> idleEnoughAt(wait, claiming, false))
                        .orElse(Long.MAX_VALUE);
    }

    /** From when a server may let some blocked client look again, if only to find nothing. */
    public long nextCheck() {
        long next = Long.MAX_VALUE;
        for (BlockedRead wait : server.clients().waits().values()) {
            next = Math.min(next, nextCheck(wait));
        }
        return next;
    }

    /** Runs the clients again that are blocked on the keys of a reader whose check is due. */
    public Outcome check(long now) {
        SideEffects effects = new SideEffects(server.clients(), () -> now);
        server.clients().waits().values().stream()
                .filter(wait -> nextCheck(wait) <= now)
                .forEach(wait -> effects.readyKeys.addAll(wait.keys()));
        Blocking.serveReadyKeys(server, effects);
        return effects.outcome(Optional.empty());
    }

    private long nextCheck(BlockedRead wait) {
        return wait.claiming()
                .map(claiming -> Math.min(after(claiming.since(), claiming), idleEnoughAt(wait, claiming, true)))
                .orElse(Long.MAX_VALUE);
    }

    /**
     * When the first record has idled long enough.
     *
     * @param atTheEarliest whether to count the records that a server may look at in vain, or may overlook
     */
    private long idleEnoughAt(BlockedRead wait, BlockedRead.Claiming claiming, boolean atTheEarliest) {
        long first = Long.MAX_VALUE;
        for (Bytes key : wait.keys()) {
            RedisStream stream = server.keyspace().stream(key).orElseGet(RedisStream::new);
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

    private void forEachStream(Consumer<Producers> action) {
        for (Value value : server.keyspace().values().values()) {
            if (value instanceof RedisStream stream) {
                action.accept(stream.producers());
            }
        }
    }
}

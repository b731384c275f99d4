package dev.xcheck.model.state;

import dev.xcheck.model.reply.Bytes;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What a stream remembers of idempotent adds: for each producer, its newest idempotent IDs and their entries. */
public final class Producers {
    /** Servers sweep expired pairs away about once a second. One that is still there after this long is overdue. */
    public static final int SWEEP_GRACE_MILLIS = 2_000;

    public static final long DEFAULT_DURATION = 100;
    private static final long DEFAULT_MAX_SIZE = 100;

    /**
     * A producer and an idempotent ID.
     *
     * @param iid one word as the client gave it; or, for IDMPAUTO, the entry's fields and values in a fixed order
     */
    public record Pair(Bytes producer, List<Bytes> iid) {}

    private record Memory(StreamId id, long since) {}

    /** Oldest first. */
    private final Map<Pair, Memory> pairs = new LinkedHashMap<>();

    /** Producers that are counted although they have no pair. */
    private final Set<Bytes> idleProducers = new HashSet<>();

    private boolean swept = true;
    private long duration = DEFAULT_DURATION;
    private long maxSize = DEFAULT_MAX_SIZE;
    private long added;
    private long duplicates;

    Producers() {}

    Producers(Producers original) {
        pairs.putAll(original.pairs);
        idleProducers.addAll(original.idleProducers);
        swept = original.swept;
        duration = original.duration;
        maxSize = original.maxSize;
        added = original.added;
        duplicates = original.duplicates;
    }

    /** In seconds. */
    public long duration() {
        return duration;
    }

    /** The most pairs that one producer keeps. */
    public long maxSize() {
        return maxSize;
    }

    public long added() {
        return added;
    }

    public long duplicates() {
        return duplicates;
    }

    public Set<Pair> pairs() {
        return Collections.unmodifiableSet(pairs.keySet());
    }

    public long producerCount() {
        return idleProducers.size()
                + (pairs.isEmpty()
                        ? 0
                        : pairs.keySet().stream().map(Pair::producer).distinct().count());
    }

    /** Counts a producer, whether or not it has a pair. */
    public void track(Bytes producer) {
        if (pairs.keySet().stream().noneMatch(pair -> pair.producer().equals(producer))) {
            idleProducers.add(producer);
        }
    }

    /** Whether a sweep at this time would find anything to forget. */
    public boolean mayForget(long now) {
        return !idleProducers.isEmpty() || !expiries(now).isEmpty();
    }

    public void dropIdleProducers() {
        idleProducers.clear();
    }

    /** No sweep is owed to these pairs until another is added. */
    public void stopSweeping() {
        swept = false;
    }

    /** For each pair to which a sweep is owed, from when that forgets it. */
    public List<Long> sweepsDue() {
        return swept ? pairs.values().stream().map(this::due).toList() : List.of();
    }

    /** The ID of the pair's entry, which may be gone. */
    public Optional<StreamId> recall(Pair pair) {
        return Optional.ofNullable(pairs.get(pair)).map(Memory::id);
    }

    public void countDuplicate() {
        duplicates++;
    }

    /** Takes in a new pair, at the cost of its producer's oldest if there is no room. */
    public void remember(Pair pair, StreamId id, long now, Set<Mark> marks) {
        pairs.remove(pair);
        idleProducers.remove(pair.producer());
        swept = true;
        List<Pair> own = pairs.keySet().stream()
                .filter(other -> other.producer().equals(pair.producer()))
                .toList();
        if (own.size() >= maxSize) {
            marks.add(Mark.IDMP_OLDEST_EVICTED);
            pairs.remove(own.get(0));
        }
        pairs.put(pair, new Memory(id, now));
        added++;
    }

    /** Tells whether anything changed, which forgets every pair. */
    public boolean configure(long newDuration, long newMaxSize, Set<Mark> marks) {
        boolean changes = newDuration != duration || newMaxSize != maxSize;
        if (!pairs.isEmpty()) {
            marks.add(changes ? Mark.XCFGSET_FORGOT_PAIRS : Mark.XCFGSET_KEPT_PAIRS);
        }
        if (changes) {
            pairs.clear();
            idleProducers.clear();
        }
        duration = newDuration;
        maxSize = newMaxSize;
        return changes;
    }

    /** The times up to {@code now} at which the pairs that are still here expired, in order. */
    public List<Long> expiries(long now) {
        if (pairs.isEmpty()) {
            return List.of();
        }
        return pairs.values().stream()
                .map(this::expiry)
                .filter(time -> time <= now)
                .distinct()
                .sorted()
                .toList();
    }

    /** Forgets what has expired by this time. */
    public void sweep(long now) {
        pairs.values().removeIf(memory -> expiry(memory) <= now);
    }

    /** Forgets what any sweep must have reached by this time. */
    public void dropOverdue(long now) {
        if (swept && !pairs.isEmpty()) {
            pairs.values().removeIf(memory -> due(memory) <= now - SWEEP_GRACE_MILLIS);
        }
    }

    private long due(Memory memory) {
        return Math.max(expiry(memory), memory.since());
    }

    /** A pair's life is counted from the first half of its entry's ID. */
    private long expiry(Memory memory) {
        long ms = memory.id().ms();
        long millis = duration * 1_000;
        return ms < 0 || ms > Long.MAX_VALUE - millis ? Long.MAX_VALUE : ms + millis;
    }
}

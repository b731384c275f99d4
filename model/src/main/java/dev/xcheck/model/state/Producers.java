package dev.xcheck.model.state;

import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.reply.Bytes;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What a stream remembers of idempotent adds: for each producer, its newest idempotent IDs and their entries. */
public final class Producers implements ProducersView {

    private static final long DEFAULT_DURATION = 100;
    private static final long DEFAULT_MAX_SIZE = 100;

    /** @param born the time from which its life is counted */
    private record Memory(StreamId id, long since, long born) {}

    /** Oldest first. */
    private final Map<Pair, Memory> pairs = new LinkedHashMap<>();

    /** Producers that are counted although they have no pair. */
    private final Set<Bytes> idleProducers = new HashSet<>();

    /** From when sweeps reach these pairs; {@link Long#MAX_VALUE} while they need not. */
    private long sweptSince;

    private long duration = DEFAULT_DURATION;
    private long maxSize = DEFAULT_MAX_SIZE;
    private long added;
    private long duplicates;

    Producers() {}

    Producers(Producers original) {
        pairs.putAll(original.pairs);
        idleProducers.addAll(original.idleProducers);
        sweptSince = original.sweptSince;
        duration = original.duration;
        maxSize = original.maxSize;
        added = original.added;
        duplicates = original.duplicates;
    }

    @Override
    public long duration() {
        return duration;
    }

    @Override
    public long maxSize() {
        return maxSize;
    }

    @Override
    public long added() {
        return added;
    }

    @Override
    public long duplicates() {
        return duplicates;
    }

    @Override
    public Set<Pair> pairs() {
        return Collections.unmodifiableSet(pairs.keySet());
    }

    @Override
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

    @Override
    public boolean hasIdleProducers() {
        return !idleProducers.isEmpty();
    }

    @Override
    public boolean mayForget(long now) {
        return hasIdleProducers() || !expiries(now).isEmpty();
    }

    /** Tells whether there were any. */
    public boolean dropIdleProducers() {
        return idleProducers.removeIf(producer -> true);
    }

    /** Imitates a defect: these pairs need not expire until another is added. */
    public void stopSweeping() {
        sweptSince = Long.MAX_VALUE;
    }

    @Override
    public List<Long> sweepsDue() {
        return pairs.values().stream().map(this::due).toList();
    }

    @Override
    public Optional<StreamId> recall(Pair pair) {
        return Optional.ofNullable(pairs.get(pair)).map(Memory::id);
    }

    public void countDuplicate() {
        duplicates++;
    }

    /** Takes in a new pair, and tells whether its producer's oldest had to make room. */
    public boolean remember(Pair pair, StreamId id, long now, Profile profile) {
        pairs.remove(pair);
        idleProducers.remove(pair.producer());
        sweptSince = Math.min(sweptSince, now);
        List<Pair> own = pairs.keySet().stream()
                .filter(other -> other.producer().equals(pair.producer()))
                .toList();
        boolean full = own.size() >= maxSize;
        if (full) {
            pairs.remove(own.get(0));
        }
        pairs.put(
                pair,
                new Memory(
                        id,
                        now,
                        Long.compareUnsigned(id.ms(), now) < 0 || profile.has(Quirk.FUTURE_ID_DELAYS_EXPIRY)
                                ? id.ms()
                                : now));
        added++;
        return full;
    }

    /** Tells whether anything changed, which forgets every pair. */
    public boolean configure(long newDuration, long newMaxSize) {
        boolean changes = newDuration != duration || newMaxSize != maxSize;

        if (changes) {
            pairs.clear();
            idleProducers.clear();
        }
        duration = newDuration;
        maxSize = newMaxSize;
        return changes;
    }

    @Override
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

    /** Forgets what has expired by this time, and tells whether there was any. */
    public boolean sweep(long now) {
        return pairs.values().removeIf(memory -> expiry(memory) <= now);
    }

    /** Forgets what any sweep must have reached by this time. */
    public void dropOverdue(long now) {
        if (!pairs.isEmpty()) {
            pairs.values().removeIf(memory -> due(memory) <= now - SWEEP_GRACE_MILLIS);
        }
    }

    private long due(Memory memory) {
        return Math.max(expiry(memory), Math.max(memory.since(), sweptSince));
    }

    private long expiry(Memory memory) {
        long ms = memory.born();
        long millis = duration * 1_000;
        return ms < 0 || ms > Long.MAX_VALUE - millis ? Long.MAX_VALUE : ms + millis;
    }
}

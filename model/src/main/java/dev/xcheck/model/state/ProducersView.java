package dev.xcheck.model.state;

import dev.xcheck.model.reply.Bytes;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What a stream remembers of idempotent adds, for reading. */
public interface ProducersView {

    /** Servers sweep expired pairs away about once a second. One that is still there after this long is overdue. */
    int SWEEP_GRACE_MILLIS = 2_000;

    /**
     * A producer and an idempotent ID.
     *
     * @param iid one word as the client gave it; or, for IDMPAUTO, the entry's fields and values in a fixed order
     */
    record Pair(Bytes producer, List<Bytes> iid) {}

    /** How long a pair is kept, in seconds. */
    long duration();

    /** The most pairs that one producer keeps. */
    long maxSize();

    long added();

    long duplicates();

    Set<Pair> pairs();

    long producerCount();

    /** Whether it counts a producer that has no pair. */
    boolean hasIdleProducers();

    /** The ID of the pair's entry, which may be gone. */
    Optional<StreamId> recall(Pair pair);

    /** The times up to {@code now} at which the pairs that are still here expired, in order. */
    List<Long> expiries(long now);

    /** Whether a sweep at this time would find anything to forget. */
    boolean mayForget(long now);

    /** For each pair, the time from which a sweep must forget it; {@link Long#MAX_VALUE} if none must. */
    List<Long> sweepsDue();
}

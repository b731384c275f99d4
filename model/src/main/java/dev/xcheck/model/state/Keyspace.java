package dev.xcheck.model.state;

import static java.util.Objects.requireNonNull;

import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.profile.Trigger;
import dev.xcheck.model.reply.Bytes;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One database. */
public final class Keyspace implements KeyspaceView {
    /** A deadline above this may overflow when it is sent as a time to live, and so is put off by the transfer. */
    private static final long LAST_SAFE_DEADLINE = Long.MAX_VALUE - 60_000;

    private final NavigableMap<Bytes, Value> values = new TreeMap<>();
    private final NavigableMap<Bytes, Long> deadlines = new TreeMap<>();
    private final Databases server;

    Keyspace(Databases server) {
        this.server = server;
    }

    /** Gives the other database an independent copy of a key that exists here. */
    void copyTo(Keyspace other, Bytes key) {
        other.put(key, requireNonNull(values.get(key)).copy());
        other.setDeadline(key, deadline(key));
    }

    @Override
    public NavigableMap<Bytes, Value> values() {
        return Collections.unmodifiableNavigableMap(values);
    }

    @Override
    public Optional<RedisStream> stream(Bytes key) {
        return values.get(key) instanceof RedisStream stream ? Optional.of(stream) : Optional.empty();
    }

    @Override
    public Stream<RedisStream> streams() {
        return values.values().stream().filter(RedisStream.class::isInstance).map(RedisStream.class::cast);
    }

    @Override
    public NodeLimits limits() {
        return server.limits;
    }

    public void setLimits(NodeLimits limits) {
        server.limits = limits;
    }

    /** Records that a command has set off a trigger, and so would corrupt a server with its defect. */
    public void setOff(Trigger trigger) {
        server.corruptions.add(trigger);
    }

    /** Notes a change of memory that a server with this defect leaves out of its slot's statistics. */
    public void uncountedIf(Quirk defect, boolean changed) {
        if (changed) {
            server.uncounted.add(defect);
        }
    }

    @Override
    public Set<Quirk> uncounted() {
        return Collections.unmodifiableSet(server.uncounted);
    }

    @Override
    public Set<Trigger> corruptions() {
        return Collections.unmodifiableSet(server.corruptions);
    }

    @Override
    public Set<Trigger> triggersOf(Collection<Bytes> keys) {
        Set<Trigger> holding = EnumSet.noneOf(Trigger.class);
        for (Bytes key : keys) {
            if (server.streams(key).anyMatch(RedisStream::hasEmptiedNode)) {
                holding.add(Trigger.EMPTIED_NODE);
            }
            if (server.streams(key).anyMatch(RedisStream::hasCounterOutOfRange)) {
                holding.add(Trigger.COUNTER_OUT_OF_RANGE);
            }
            if (server.streams(key).anyMatch(RedisStream::hasWrappedCounter)) {
                holding.add(Trigger.COUNTER_WRAPPED);
            }
            if (server.streams(key).anyMatch(RedisStream::isMisordered)) {
                holding.add(Trigger.ENTRY_OUT_OF_ORDER);
            }
            if (deadline(key).orElse(0) > LAST_SAFE_DEADLINE) {
                holding.add(Trigger.DEADLINE_AT_LIMIT);
            }
        }
        return holding;
    }

    public void put(Bytes key, Value value) {
        values.put(key, value);
    }

    @Override
    public OptionalLong deadline(Bytes key) {
        return deadlines.containsKey(key) ? OptionalLong.of(deadlines.get(key)) : OptionalLong.empty();
    }

    public void setDeadline(Bytes key, OptionalLong deadline) {
        deadline.ifPresentOrElse(time -> deadlines.put(key, time), () -> deadlines.remove(key));
    }

    @Override
    public List<Bytes> expired(long now) {
        return deadlines.isEmpty()
                ? List.of()
                : deadlines.entrySet().stream()
                        .filter(deadline -> deadline.getValue() < now)
                        .sorted(Map.Entry.comparingByValue())
                        .map(Map.Entry::getKey)
                        .toList();
    }

    public @Nullable Value remove(Bytes key) {
        deadlines.remove(key);
        return values.remove(key);
    }
}

package dev.xcheck.model.state;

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

/** One database, and the settings that shape its streams. */
public final class Keyspace implements KeyspaceView {
    private final NavigableMap<Bytes, Value> values = new TreeMap<>();
    private final NavigableMap<Bytes, Long> deadlines = new TreeMap<>();
    private NodeLimits limits = NodeLimits.DEFAULT;

    private final Set<Trigger> corruptions = EnumSet.noneOf(Trigger.class);

    /** An independent copy that has only these of the keys. */
    public Keyspace copy(Collection<Bytes> keys) {
        Keyspace copy = new Keyspace();
        for (Bytes key : keys) {
            Value value = values.get(key);
            if (value != null) {
                copy.put(key, value.copy());
                copy.setDeadline(key, deadline(key));
            }
        }
        copy.limits = limits;
        copy.corruptions.addAll(corruptions);
        return copy;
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
        return limits;
    }

    public void setLimits(NodeLimits limits) {
        this.limits = limits;
    }

    /** Records that a command has set off a trigger, and so would corrupt a server with its defect. */
    public void setOff(Trigger trigger) {
        corruptions.add(trigger);
    }

    @Override
    public Set<Trigger> corruptions() {
        return Collections.unmodifiableSet(corruptions);
    }

    @Override
    public Set<Trigger> unloadable(Collection<Bytes> keys) {
        Set<Trigger> holding = EnumSet.noneOf(Trigger.class);
        for (Bytes key : keys) {
            if (stream(key).filter(RedisStream::hasEmptiedNode).isPresent()) {
                holding.add(Trigger.EMPTIED_NODE);
            }
            if (stream(key).filter(RedisStream::hasCounterOutOfRange).isPresent()) {
                holding.add(Trigger.COUNTER_OUT_OF_RANGE);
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

package dev.xcheck.model.state;

import dev.xcheck.model.profile.Trigger;
import dev.xcheck.model.reply.Bytes;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One database, and the settings that shape its streams. */
public final class Keyspace {
    private final NavigableMap<Bytes, Value> values = new TreeMap<>();
    private NodeLimits limits = NodeLimits.DEFAULT;
    private List<Bytes> hashOrder = List.of();
    private boolean sweepsOnTime = true;
    private final Set<Trigger> corruptions = EnumSet.noneOf(Trigger.class);

    public Keyspace copy() {
        Keyspace copy = new Keyspace();
        values.forEach((key, value) -> copy.values.put(key, value.copy()));
        copy.limits = limits;
        copy.hashOrder = hashOrder;
        copy.sweepsOnTime = sweepsOnTime;
        copy.corruptions.addAll(corruptions);
        return copy;
    }

    /** Every key with what it holds. */
    public NavigableMap<Bytes, Value> values() {
        return Collections.unmodifiableNavigableMap(values);
    }

    /** Empty if the key is missing or holds another type. */
    public Optional<RedisStream> stream(Bytes key) {
        return values.get(key) instanceof RedisStream stream ? Optional.of(stream) : Optional.empty();
    }

    public NodeLimits limits() {
        return limits;
    }

    public void setLimits(NodeLimits limits) {
        this.limits = limits;
    }

    /** The keys that come first in the server's hash table. That is a matter of chance, so the model must be told. */
    public List<Bytes> hashOrder() {
        return hashOrder;
    }

    public void setHashOrder(List<Bytes> first) {
        hashOrder = List.copyOf(first);
    }

    /** Whether expired idempotent IDs go by themselves once they are overdue, and not only when the model is told. */
    public boolean sweepsOnTime() {
        return sweepsOnTime;
    }

    public void setSweepsOnTime(boolean onTime) {
        sweepsOnTime = onTime;
    }

    /** Notes a command that corrupts a server which has the trigger's defect. */
    public void setOff(Trigger trigger) {
        corruptions.add(trigger);
    }

    /** The triggers that commands have set off so far. */
    public Set<Trigger> corruptions() {
        return Collections.unmodifiableSet(corruptions);
    }

    /** The triggers that hold for the streams of these keys as they are now. */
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

    public @Nullable Value remove(Bytes key) {
        return values.remove(key);
    }
}

package dev.xcheck.model.state;

import dev.xcheck.model.reply.Bytes;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One database, and the settings that shape its streams. */
public final class Keyspace {
    private final NavigableMap<Bytes, Value> values = new TreeMap<>();
    private NodeLimits limits = NodeLimits.DEFAULT;
    private List<Bytes> hashOrder = List.of();

    public Keyspace copy() {
        Keyspace copy = new Keyspace();
        values.forEach((key, value) -> copy.values.put(key, value.copy()));
        copy.limits = limits;
        copy.hashOrder = hashOrder;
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

    public void put(Bytes key, Value value) {
        values.put(key, value);
    }

    public @Nullable Value remove(Bytes key) {
        return values.remove(key);
    }
}

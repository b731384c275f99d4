package dev.xcheck.model.state;

import static java.util.Objects.requireNonNull;

import dev.xcheck.model.reply.Bytes;
import java.util.Collections;
import java.util.NavigableMap;
import java.util.OptionalLong;
import java.util.TreeMap;

/** A consumer group: how far it has read, and who has yet to acknowledge what. */
public final class Group {
    private final Bytes name;
    private final NavigableMap<StreamId, Pending> pending = new TreeMap<>();
    private final NavigableMap<Bytes, Consumer> consumers = new TreeMap<>();
    private StreamId position = StreamId.MIN;
    private OptionalLong entriesRead = OptionalLong.empty();

    Group(Bytes name) {
        this.name = name;
    }

    Group(Group original) {
        name = original.name;
        pending.putAll(original.pending);
        original.consumers.forEach((key, consumer) -> consumers.put(key, new Consumer(consumer)));
        position = original.position;
        entriesRead = original.entriesRead;
    }

    public Bytes name() {
        return name;
    }

    /** The field {@code last-delivered-id}. */
    public StreamId position() {
        return position;
    }

    void setPosition(StreamId position) {
        this.position = position;
    }

    public OptionalLong entriesRead() {
        return entriesRead;
    }

    public void setEntriesRead(OptionalLong entriesRead) {
        this.entriesRead = entriesRead;
    }

    public NavigableMap<StreamId, Pending> pending() {
        return Collections.unmodifiableNavigableMap(pending);
    }

    public NavigableMap<Bytes, Consumer> consumers() {
        return Collections.unmodifiableNavigableMap(consumers);
    }

    /** Finds or creates a consumer, and notes that it was seen. */
    public Consumer see(Bytes consumerName, long now) {
        Consumer consumer = consumers.computeIfAbsent(consumerName, Consumer::new);
        consumer.setSeenTime(now);
        return consumer;
    }

    /** Removes a consumer with its records, and returns how many those were. */
    public int deleteConsumer(Bytes consumerName) {
        Consumer consumer = consumers.remove(consumerName);
        if (consumer == null) {
            return 0;
        }
        consumer.pending().keySet().forEach(pending::remove);
        return consumer.pending().size();
    }

    /** Files a record under its owner, and tells whether it replaced one for the same ID. */
    public boolean assign(Pending record) {
        boolean replaced = release(record.id());
        pending.put(record.id(), record);
        owner(record).own(record);
        return replaced;
    }

    /** Removes the ID's record, and tells whether there was one. */
    public boolean release(StreamId id) {
        Pending record = pending.remove(id);
        if (record != null) {
            owner(record).disown(id);
        }
        return record != null;
    }

    private Consumer owner(Pending record) {
        return requireNonNull(consumers.get(record.owner()));
    }
}

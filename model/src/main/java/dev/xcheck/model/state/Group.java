package dev.xcheck.model.state;

import static java.util.Objects.requireNonNull;

import dev.xcheck.model.reply.Bytes;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;

/** A consumer group: how far it has read, and who has yet to acknowledge what. */
public final class Group implements GroupView {
    private final Bytes name;
    private final NavigableMap<StreamId, PendingEntry> pending = new TreeMap<>();
    private final NavigableMap<Bytes, Consumer> consumers = new TreeMap<>();
    /** The pending IDs, in the order in which their delivery times were set. */
    private final Set<StreamId> arrivals = new LinkedHashSet<>();

    /** For each backdated record, the delivery time that blocked CLAIM readers still go by. */
    private final Map<StreamId, Long> backdatedAt = new HashMap<>();

    private StreamId position = StreamId.MIN;
    private OptionalLong entriesRead = OptionalLong.empty();

    Group(Bytes name) {
        this.name = name;
    }

    Group(Group original) {
        name = original.name;
        pending.putAll(original.pending);
        arrivals.addAll(original.arrivals);
        backdatedAt.putAll(original.backdatedAt);
        original.consumers.forEach((key, consumer) -> consumers.put(key, new Consumer(consumer)));
        position = original.position;
        entriesRead = original.entriesRead;
    }

    @Override
    public Bytes name() {
        return name;
    }

    @Override
    public StreamId position() {
        return position;
    }

    void setPosition(StreamId position) {
        this.position = position;
    }

    @Override
    public OptionalLong entriesRead() {
        return entriesRead;
    }

    public void setEntriesRead(OptionalLong entriesRead) {
        this.entriesRead = entriesRead;
    }

    @Override
    public NavigableMap<StreamId, PendingEntry> pending() {
        return Collections.unmodifiableNavigableMap(pending);
    }

    @Override
    public NavigableMap<Bytes, Consumer> consumers() {
        return Collections.unmodifiableNavigableMap(consumers);
    }

    @Override
    public boolean isOwnerless(StreamId id) {
        PendingEntry record = pending.get(id);
        return record != null && record.isOwnerless();
    }

    @Override
    public List<PendingEntry> claimOrder() {
        return arrivals.stream()
                .map(id -> requireNonNull(pending.get(id)))
                .sorted(Comparator.comparingLong(
                        record -> record.isOwnerless() ? Long.MIN_VALUE : record.deliveryTime()))
                .toList();
    }

    /** Orders records of equal delivery time by ID, as a reload does. Ownerless ones keep their order. */
    public void sortTies() {
        for (PendingEntry record : pending.values()) {
            if (!record.isOwnerless()) {
                arrivals.remove(record.id());
                arrivals.add(record.id());
            }
        }
    }

    /** Finds or creates a consumer, and notes that it was seen. */
    public Consumer see(Bytes consumerName, long now) {
        Consumer consumer = consumers.computeIfAbsent(consumerName, Consumer::new);
        consumer.setSeenTime(now);
        return consumer;
    }

    public void setActiveTime(Consumer consumer, long now) {
        consumer.setActiveTime(now);
    }

    /** Removes a consumer with its records, and returns how many those were. */
    public int deleteConsumer(Bytes consumerName) {
        Consumer consumer = consumers.remove(consumerName);
        if (consumer == null) {
            return 0;
        }
        consumer.pending().keySet().forEach(pending::remove);
        consumer.pending().keySet().forEach(arrivals::remove);
        return consumer.pending().size();
    }

    /** Files a record under its owner, in place of any for the same ID. */
    public void assign(PendingEntry record) {
        release(record.id());
        pending.put(record.id(), record);
        arrivals.add(record.id());
        owner(record).ifPresent(owner -> owner.own(record));
    }

    /** Imitates a defect: blocked CLAIM readers will take the ID's record to have been delivered now. */
    public void hideBackdating(StreamId id, long now) {
        backdatedAt.put(id, now);
    }

    /** The delivery time by which a blocked reader is woken for the record. */
    public long noticedDeliveryTime(PendingEntry record) {
        return backdatedAt.getOrDefault(record.id(), record.deliveryTime());
    }

    /** Corrects a record's delivery time. It keeps its place among the arrivals. */
    public void retime(PendingEntry record, long time) {
        PendingEntry corrected =
                new PendingEntry(record.id(), record.idReply(), record.owner(), time, record.deliveryCount());
        pending.put(record.id(), corrected);
        owner(record).ifPresent(owner -> owner.own(corrected));
    }

    /** Removes the ID's record, and tells whether there was one. */
    public boolean release(StreamId id) {
        PendingEntry record = pending.remove(id);
        if (record != null) {
            arrivals.remove(id);
            backdatedAt.remove(id);
            owner(record).ifPresent(owner -> owner.disown(id));
        }
        return record != null;
    }

    private Optional<Consumer> owner(PendingEntry record) {
        return Optional.ofNullable(record.owner()).map(consumers::get);
    }
}

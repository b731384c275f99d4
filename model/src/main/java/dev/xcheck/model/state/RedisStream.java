package dev.xcheck.model.state;

import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.reply.Bytes;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A stream: its entries, its markers and its groups. */
public final class RedisStream implements StreamView {
    private final EntryStorage storage;
    private Producers producers;
    private final NavigableMap<Bytes, Group> groups = new TreeMap<>();
    private StreamId lastId = StreamId.MIN;
    private StreamId maxDeletedId = StreamId.MIN;
    private long entriesAdded;
    private @Nullable StreamId floor;
    private boolean loadedWithoutRecords;
    private boolean misordered;

    public RedisStream() {
        storage = new EntryStorage();
        producers = new Producers();
    }

    private RedisStream(RedisStream original) {
        storage = new EntryStorage(original.storage);
        producers = new Producers(original.producers);
        original.groups.forEach((name, group) -> groups.put(name, new Group(group)));
        lastId = original.lastId;
        maxDeletedId = original.maxDeletedId;
        entriesAdded = original.entriesAdded;
        floor = original.floor;
        loadedWithoutRecords = original.loadedWithoutRecords;
        misordered = original.misordered;
    }

    @Override
    public RedisStream copy() {
        return new RedisStream(this);
    }

    @Override
    public NavigableMap<StreamId, Entry> entries() {
        return storage.entries();
    }

    @Override
    public int length() {
        return storage.length();
    }

    @Override
    public NavigableMap<StreamId, Node> nodes() {
        return storage.nodes();
    }

    /** The field {@code radix-tree-nodes}. */
    public int radixNodes(Profile profile) {
        return storage.radixNodes() - (profile.has(Quirk.COMPACT_RADIX_TREE) ? nodes().size() : 0);
    }

    /** The ID stored last, tombstone or not; {@code 0-0} if there is no node. */
    public StreamId lastStoredId() {
        return nodes().isEmpty() ? StreamId.MIN : nodes().lastEntry().getValue().lastId();
    }

    @Override
    public Producers producers() {
        return producers;
    }

    /** Forgets every idempotent ID, with the settings and the totals. */
    public void resetProducers() {
        producers = new Producers();
    }

    public void takeProducersOf(RedisStream other) {
        producers = other.producers;
    }

    public boolean hasEmptiedNode() {
        return nodes().values().stream().anyMatch(node -> node.live().isEmpty());
    }

    /** Whether entries-added is negative, or some entries-read is negative or above it. */
    public boolean hasWrappedCounter() {
        return entriesAdded < 0
                || groups.values().stream()
                        .anyMatch(group -> group.entriesRead().orElse(0) < 0);
    }

    boolean hasCounterOutOfRange() {
        return entriesAdded < 0
                || groups.values().stream()
                        .anyMatch(group ->
                                Long.compareUnsigned(group.entriesRead().orElse(0), entriesAdded) > 0);
    }

    /** Whether it has come from a dump that had groups and no pending record. */
    public boolean wasLoadedWithoutRecords() {
        return loadedWithoutRecords;
    }

    /** Whether it has ever stored an ID that is not above a deleted one in its last node. */
    boolean isMisordered() {
        return misordered;
    }

    @Override
    public NavigableMap<Bytes, Group> groups() {
        return Collections.unmodifiableNavigableMap(groups);
    }

    @Override
    public StreamId firstId() {
        return storage.firstId();
    }

    @Override
    public StreamId lastId() {
        return lastId;
    }

    @Override
    public StreamId maxDeletedId() {
        return maxDeletedId;
    }

    @Override
    public long entriesAdded() {
        return entriesAdded;
    }

    public void setMarkers(StreamId lastId, StreamId maxDeletedId, long entriesAdded) {
        this.lastId = lastId;
        this.maxDeletedId = maxDeletedId;
        this.entriesAdded = entriesAdded;
    }

    /** Adds an entry whose ID is above the last ID. */
    public Entry append(StreamId id, List<Bytes> fields, NodeLimits limits, Profile profile) {
        misordered |= !id.isAbove(lastStoredId());
        lastId = id;
        if (entriesAdded != Long.MAX_VALUE || profile.has(Quirk.ENTRIES_ADDED_WRAPS)) {
            entriesAdded++;
        }
        return storage.append(id, fields, limits, profile);
    }

    /** Deletes an entry as XDEL does, and tells whether it was live. */
    public boolean delete(StreamId id) {
        if (!entries().containsKey(id)) {
            return false;
        }
        Node node = storage.bury(id);
        if (node.live().isEmpty()) {
            storage.free(node);
        }
        if (id.isAbove(maxDeletedId)) {
            maxDeletedId = id;
        }
        return true;
    }

    /** Removes a live entry as a trim does: its node stays, and so does the largest deleted ID. */
    public void evict(StreamId id) {
        storage.bury(id);
    }

    /** Drops a node that has no live entry. */
    public void free(Node empty) {
        storage.free(empty);
    }

    public Group createGroup(Bytes name, StreamId position) {
        Group group = new Group(name);
        groups.put(name, group);
        move(group, position);
        return group;
    }

    /** Tells whether there was such a group. The cached lowest position is not invalidated. */
    public boolean destroyGroup(Bytes name) {
        return groups.remove(name) != null;
    }

    /** Sets a group's position, and invalidates the cached lowest position if that may have changed. */
    public void move(Group group, StreamId position) {
        if (floor != null && (group.position().equals(floor) || position.isBelow(floor))) {
            floor = null;
        }
        group.setPosition(position);
    }

    @Override
    public StreamId lowestPosition() {
        StreamId lowest = StreamId.MAX;
        for (Group group : groups.values()) {
            if (group.position().isBelow(lowest)) {
                lowest = group.position();
            }
        }
        return lowest;
    }

    /** The lowest group position as a server caches it, computed afresh if there is none. */
    public StreamId recallFloor() {
        if (floor == null) {
            floor = lowestPosition();
        }
        return floor;
    }

    /** Loses what a dump does not hold. */
    public void reload() {
        forgetFloor();
        groups.values().forEach(Group::sortTies);

        loadedWithoutRecords = !groups.isEmpty()
                && groups.values().stream().allMatch(group -> group.pending().isEmpty());
    }

    public void forgetFloor() {
        floor = null;
    }

    @Override
    public boolean isPending(StreamId id) {
        for (Group group : groups.values()) {
            if (group.pending().containsKey(id)) {
                return true;
            }
        }
        return false;
    }

    /** Removes the ID's pending record from every group. */
    public void releaseEverywhere(StreamId id) {
        groups.values().forEach(group -> group.release(id));
    }
}

package dev.xcheck.model.state;

import dev.xcheck.model.reply.Bytes;
import java.util.Collections;
import java.util.NavigableMap;
import java.util.TreeMap;

/** A named reader in a group. */
public final class Consumer {
    /** The active time of a consumer that has never been given anything to acknowledge. */
    public static final long NEVER = -1;

    private final Bytes name;
    private final NavigableMap<StreamId, PendingEntry> pending = new TreeMap<>();
    private long seenTime;
    private long activeTime = NEVER;

    Consumer(Bytes name) {
        this.name = name;
    }

    Consumer(Consumer original) {
        name = original.name;
        pending.putAll(original.pending);
        seenTime = original.seenTime;
        activeTime = original.activeTime;
    }

    public Bytes name() {
        return name;
    }

    /** The group's records that this consumer owns. */
    public NavigableMap<StreamId, PendingEntry> pending() {
        return Collections.unmodifiableNavigableMap(pending);
    }

    public long seenTime() {
        return seenTime;
    }

    public long activeTime() {
        return activeTime;
    }

    void setActiveTime(long now) {
        activeTime = now;
    }

    void setSeenTime(long now) {
        seenTime = now;
    }

    void own(PendingEntry record) {
        pending.put(record.id(), record);
    }

    void disown(StreamId id) {
        pending.remove(id);
    }
}

package dev.xcheck.model.state;

import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;

/** A run of entries stored together. A deleted entry keeps its place, as a tombstone, until the node is freed. */
public final class Node {
    private final StreamId key;
    private final List<Bytes> template;
    private final NavigableSet<StreamId> live = new TreeSet<>();
    private final List<StreamId> tombstones = new ArrayList<>();
    private StreamId lastId;
    private long bytesWithoutCounts;

    Node(StreamId key, List<Bytes> fields, Profile profile) {
        this.key = key;
        this.template = names(fields);
        this.lastId = key;
        this.bytesWithoutCounts = NodeSize.header(template, profile);
    }

    Node(Node original) {
        key = original.key;
        template = original.template;
        live.addAll(original.live);
        tombstones.addAll(original.tombstones);
        lastId = original.lastId;
        bytesWithoutCounts = original.bytesWithoutCounts;
    }

    /** The ID of the entry that opened the node. */
    public StreamId key() {
        return key;
    }

    /** The field names of the entry that opened the node. */
    public List<Bytes> template() {
        return template;
    }

    public NavigableSet<StreamId> live() {
        return Collections.unmodifiableNavigableSet(live);
    }

    /** In order of deletion. */
    public List<StreamId> tombstones() {
        return Collections.unmodifiableList(tombstones);
    }

    /** The ID stored last, tombstone or not. */
    public StreamId lastId() {
        return lastId;
    }

    public long bytes() {
        return bytesWithoutCounts + NodeSize.counts(live.size(), tombstones.size());
    }

    /** The size that the byte limit applies to. It counts the raw lengths of the new fields, not their encoding. */
    public long bytesWith(List<Bytes> fields) {
        long bytes = bytes();
        for (Bytes field : fields) {
            bytes += field.length();
        }
        return bytes;
    }

    public boolean matchesTemplate(Entry entry) {
        return names(entry.fields()).equals(template);
    }

    void add(Entry entry, Profile profile) {
        bytesWithoutCounts += NodeSize.entry(key, entry, matchesTemplate(entry), profile);
        live.add(entry.id());
        lastId = entry.id();
    }

    void bury(StreamId id) {
        live.remove(id);
        tombstones.add(id);
    }

    private static List<Bytes> names(List<Bytes> fields) {
        List<Bytes> names = new ArrayList<>();
        for (int i = 0; i < fields.size(); i += 2) {
            names.add(fields.get(i));
        }
        return Collections.unmodifiableList(names);
    }
}

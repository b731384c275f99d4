package dev.xcheck.model.state;

import static java.util.Objects.requireNonNull;

import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** A stream's live entries, and the nodes that they are packed in. */
final class EntryStorage {
    private final NavigableMap<StreamId, Entry> entries = new TreeMap<>();
    private final NavigableMap<StreamId, Node> nodes = new TreeMap<>();
    private int radixNodes = RadixNodeCount.EMPTY;

    EntryStorage() {}

    EntryStorage(EntryStorage original) {
        entries.putAll(original.entries);
        original.nodes.forEach((key, node) -> nodes.put(key, new Node(node)));
        radixNodes = original.radixNodes;
    }

    NavigableMap<StreamId, Entry> entries() {
        return Collections.unmodifiableNavigableMap(entries);
    }

    int length() {
        return entries.size();
    }

    StreamId firstId() {
        return entries.isEmpty() ? StreamId.MIN : entries.firstKey();
    }

    NavigableMap<StreamId, Node> nodes() {
        return Collections.unmodifiableNavigableMap(nodes);
    }

    int radixNodes() {
        return radixNodes;
    }

    Entry append(StreamId id, List<Bytes> fields, NodeLimits limits, Profile profile) {
        Node node = nodes.isEmpty() ? null : nodes.lastEntry().getValue();
        if (node == null || limits.reachedByBytes(node, fields) || limits.reachedByEntries(node)) {
            node = open(id, fields, profile);
        }
        Entry entry = Entry.of(id, fields, node.key());
        node.add(entry, profile);
        entries.put(id, entry);
        return entry;
    }

    private Node open(StreamId key, List<Bytes> fields, Profile profile) {
        // After XSETID has lowered the last ID, the key of a node that was kept empty can come round again.
        Node namesake = nodes.get(key);
        if (namesake == null) {
            radixNodes += RadixNodeCount.growth(nodes.navigableKeySet(), key);
        } else if (!namesake.live().isEmpty()) {
            return namesake;
        }
        Node node = new Node(key, fields, profile);
        nodes.put(key, node);
        return node;
    }

    /** Turns a live entry into a tombstone, and returns its node. */
    Node bury(StreamId id) {
        Entry entry = requireNonNull(entries.remove(id));
        Node node = requireNonNull(nodes.get(entry.node()));
        node.bury(id);
        return node;
    }

    void free(Node empty) {
        nodes.remove(empty.key());
        radixNodes -= RadixNodeCount.growth(nodes.navigableKeySet(), empty.key());
    }
}

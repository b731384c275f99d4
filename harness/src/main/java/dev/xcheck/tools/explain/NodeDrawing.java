package dev.xcheck.tools.explain;

import static java.util.stream.Collectors.toSet;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.Entry;
import dev.xcheck.model.state.GroupView;
import dev.xcheck.model.state.Node;
import dev.xcheck.model.state.NodeLimits;
import dev.xcheck.model.state.StreamId;
import dev.xcheck.model.state.StreamView;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A node under its radix key. A {@code dense} one has room for IDs only; a freed one has no gauges. */
record NodeDrawing(
        String key, String change, String template, List<Gauge> gauges, boolean dense, List<AbridgedItem<Slot>> slots) {
    private static final int MOST_ROOMY_SLOTS = 8;
    private static final int LONGEST_SHORT_ID = 8;

    /** How full the node is by one limit; a limit of zero is none. */
    record Gauge(String name, long used, long limit) {
        int percent() {
            return limit == 0 ? 0 : (int) Math.min(100, used * 100 / limit);
        }
    }

    /**
     * An entry or a tombstone.
     *
     * @param pendingIn the groups that have it pending
     * @param readTo the groups whose position is here, or between here and the next slot
     */
    record Slot(String id, String state, String fields, String pendingIn, String readTo) {}

    /** Whether its IDs need a wider box. */
    boolean wide() {
        return dense || key.length() > LONGEST_SHORT_ID;
    }

    static boolean isTouched(Diff<StreamId, Node> node) {
        return node.isAdded()
                || node.isRemoved()
                || node.differsIn(Node::lastId)
                || node.differsIn(some -> some.live().size());
    }

    static NodeDrawing of(Diff<StreamId, Node> node, Diff<Bytes, StreamView> stream, StepState state) {
        Node latest = node.latest();
        NodeLimits limits = state.after().model().keyspace().limits();
        NavigableSet<StreamId> ids = new TreeSet<>(latest.live());
        ids.addAll(latest.tombstones());
        Set<StreamId> positions = stream.latest().groups().values().stream()
                .flatMap(group -> Stream.ofNullable(ids.floor(group.position())))
                .collect(toSet());
        return new NodeDrawing(
                node.key().toString(),
                node.change(),
                Abbreviations.words(latest.template(), ", "),
                node.isRemoved()
                        ? List.of()
                        : List.of(
                                new Gauge("entries", ids.size(), limits.maxEntries()),
                                new Gauge("bytes", latest.bytes(), limits.maxBytes())),
                ids.size() > MOST_ROOMY_SLOTS,
                AbridgedItem.some(
                        List.copyOf(ids),
                        KeyDrawing.MOST_ROWS,
                        id -> positions.contains(id)
                                || !List.of("live", "tombstone").contains(state(id, node, stream.latest(), state)),
                        id -> slot(id, state(id, node, stream.latest(), state), ids, stream)));
    }

    private static String state(StreamId id, Diff<StreamId, Node> node, StreamView stream, StepState state) {
        Node before = node.before();
        boolean wasLive = before != null && before.live().contains(id);
        if (node.isRemoved() || !node.latest().live().contains(id)) {
            boolean wasStored = before != null && !id.isAbove(before.lastId());
            return wasLive || !wasStored ? "removed" : "tombstone";
        }
        return !wasLive ? "added" : state.reasons().wasHeld(stream, id) ? "kept" : "live";
    }

    private static Slot slot(StreamId id, String state, NavigableSet<StreamId> slots, Diff<Bytes, StreamView> stream) {
        String fields = Stream.of(stream.after(), stream.before())
                .filter(Objects::nonNull)
                .flatMap(some -> Stream.ofNullable(some.entries().get(id)))
                .findFirst()
                .map(Entry::fields)
                .map(words -> Abbreviations.words(words, " "))
                .orElse("tombstone");
        StreamView latest = stream.latest();
        StreamId next = slots.higher(id) == null ? latest.nodes().higherKey(id) : slots.higher(id);
        boolean stored = latest.nodes().containsKey(slots.first());
        return new Slot(
                id.toString(),
                state,
                fields,
                groups(latest, group -> group.pending().containsKey(id)),
                groups(
                        latest,
                        group -> stored
                                && !group.position().isBelow(id)
                                && (next == null || group.position().isBelow(next))));
    }

    private static String groups(StreamView stream, Predicate<GroupView> wanted) {
        return Abbreviations.words(
                stream.groups().values().stream()
                        .filter(wanted)
                        .map(GroupView::name)
                        .toList(),
                ", ");
    }
}

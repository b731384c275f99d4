package dev.xcheck.generate.values;

import dev.xcheck.generate.builder.CommandMutator;
import dev.xcheck.generate.builder.Rng;
import dev.xcheck.generate.builder.ScriptBuilder;
import dev.xcheck.generate.builder.SwarmFeature;
import dev.xcheck.generate.builder.WeightedChoice;
import dev.xcheck.model.state.Entry;
import dev.xcheck.model.state.GroupView;
import dev.xcheck.model.state.Node;
import dev.xcheck.model.state.StreamId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** IDs chosen from the selected stream: its entries, node boundaries, pending records and markers. */
public final class ExistingIds {
    private static final List<StreamId> LIMITS = List.of(
            StreamId.MIN,
            new StreamId(0, 1),
            new StreamId(0, StreamId.FULL),
            new StreamId(Long.MAX_VALUE, 0),
            new StreamId(Long.MIN_VALUE, 0),
            new StreamId(StreamId.FULL, 0),
            new StreamId(StreamId.FULL, StreamId.FULL - 1),
            StreamId.MAX);

    /** Around the sizes at which a server may move a list from its stack to its heap, or grow it. */
    private static final List<Integer> LONG_LISTS = List.of(7, 8, 9, 9, 10, 16, 17, 33, 64, 65, 130);

    private static final int FEW = 4;
    private static final int RECENT = 4;

    private static final WeightedChoice<Function<ScriptBuilder, Optional<StreamId>>> KINDS = new WeightedChoice<
                    Function<ScriptBuilder, Optional<StreamId>>>()
            .add(22, builder -> builder.rng().any(builder.stream().entries().keySet()))
            .add(8, builder -> Optional.of(builder.stream().firstId()))
            .add(9, builder -> Optional.ofNullable(builder.stream().entries().floorKey(StreamId.MAX)))
            .add(4, builder -> Optional.of(builder.stream().lastId()))
            .add(3, builder -> Optional.of(builder.stream().maxDeletedId()))
            .add(5, builder -> anyNode(builder).flatMap(node -> builder.rng().any(node.tombstones())))
            .add(4, builder -> anyNode(builder).map(Node::key))
            .add(5, builder -> anyNode(builder).map(Node::lastId))
            .add(8, builder -> anyGroup(builder).map(GroupView::position))
            .add(
                    4,
                    builder -> anyGroup(builder)
                            .map(group -> builder.stream().entries().higherKey(group.position())))
            .add(
                    10,
                    builder -> anyGroup(builder)
                            .flatMap(group -> builder.rng().any(group.pending().keySet())))
            .add(8, builder -> anyGroup(builder).flatMap(group -> dangling(builder, group)))
            .add(12, ExistingIds::recent)
            .add(2, builder -> Optional.of(builder.rng().pick(LIMITS)));

    private ExistingIds() {}

    /** An ID of any kind, or one just beside it. */
    public static StreamId any(ScriptBuilder builder) {
        Rng rng = builder.rng();
        StreamId id = KINDS.draw(rng)
                .apply(builder)
                .or(() -> rng.any(builder.stream().entries().keySet()))
                .orElse(builder.stream().lastId());
        if (rng.percent(10)) {
            id = (rng.percent(50) ? id.next() : id.previous()).orElse(id);
        }
        return noted(builder, id);
    }

    /** The ID stored last in a node, and in one that ends in a tombstone if there is any. */
    public static StreamId nodeEnd(ScriptBuilder builder) {
        List<StreamId> ends =
                builder.stream().nodes().values().stream().map(Node::lastId).toList();
        return builder.rng()
                .any(absent(builder, ends))
                .or(() -> builder.rng().any(ends))
                .orElse(StreamId.MIN);
    }

    /** Mostly an ID that is pending in the selected group, and often one that dangles. */
    public static StreamId pending(ScriptBuilder builder) {
        Rng rng = builder.rng();
        Optional<StreamId> id =
                rng.percent(25) ? builder.group().flatMap(group -> dangling(builder, group)) : Optional.empty();
        return id.or(() -> rng.percent(75) ? rng.any(builder.pending().keySet()) : Optional.empty())
                .map(found -> noted(builder, found))
                .orElseGet(() -> any(builder));
    }

    /** Mostly an entry that the group has yet to read. */
    public static StreamId unread(ScriptBuilder builder) {
        return builder.group()
                .flatMap(group -> builder.rng()
                        .any(builder.stream()
                                .entries()
                                .tailMap(group.position(), false)
                                .keySet()))
                .orElseGet(() -> any(builder));
    }

    /** One ID or several, in any order; or a run of neighbours, which can empty a node. */
    public static List<Object> list(ScriptBuilder builder, Function<ScriptBuilder, StreamId> kind) {
        Rng rng = builder.rng();
        int length =
                rng.shows(SwarmFeature.LONG_LIST) ? rng.pick(LONG_LISTS) : rng.pick(List.of(1, 1, 1, 1, 2, 2, 3, 4));
        boolean run = rng.percent(30);
        List<Object> ids = new ArrayList<>(length);
        // In a small stream the end of a long list would only repeat its start, and so have nothing left to do.
        for (int fillers = length > FEW && rng.percent(50) ? length - rng.between(1, 2) : 0; fillers > 0; fillers--) {
            ids.add(new StreamId(builder.stream().lastId().ms() + 1, fillers));
        }
        StreamId id = kind.apply(builder);
        ids.add(spell(rng, id));
        while (ids.size() < length) {
            StreamId following = run ? builder.stream().entries().higherKey(id) : null;
            id = following == null ? kind.apply(builder) : following;
            ids.add(rng.shows(SwarmFeature.REPEATED_ID) ? rng.pick(ids) : spell(rng, id));
        }
        // A refused command must not have acted on the IDs before the bad one.
        if (rng.has(SwarmFeature.MUTATED) && rng.percent(3)) {
            ids.add(CommandMutator.badId(rng));
        }
        return ids;
    }

    /** A list with its length in front. */
    public static List<Object> counted(ScriptBuilder builder, Function<ScriptBuilder, StreamId> kind) {
        List<Object> ids = list(builder, kind);
        return List.of(ids.size(), ids);
    }

    /** The two ends of a range, mostly in order. */
    public static List<Object> range(ScriptBuilder builder, Function<ScriptBuilder, StreamId> kind) {
        Rng rng = builder.rng();
        List<StreamId> ends = rng.several(2, () -> kind.apply(builder));
        if (rng.percent(90)) {
            Collections.sort(ends);
        }
        return List.of(bound(rng, ends.get(0), "-"), bound(rng, ends.get(1), "+"));
    }

    public static Object bound(Rng rng, StreamId id, String open) {
        if (rng.percent(40)) {
            return rng.percent(95) ? open : rng.pick(List.of("-", "+"));
        }
        return (rng.shows(SwarmFeature.EXCLUSIVE_BOUND) ? "(" : "") + spell(rng, id);
    }

    /** The ID, or sometimes only its milliseconds. */
    public static Object spell(Rng rng, StreamId id) {
        return rng.shows(SwarmFeature.PARTIAL_ID) ? Long.toUnsignedString(id.ms()) : id;
    }

    public static Object spelled(ScriptBuilder builder) {
        return spell(builder.rng(), any(builder));
    }

    public static StreamId noted(ScriptBuilder builder, StreamId id) {
        builder.namedIds().add(id);
        return id;
    }

    private static Optional<StreamId> recent(ScriptBuilder builder) {
        List<StreamId> named = builder.namedIds();
        return builder.rng().any(named.subList(Math.max(0, named.size() - RECENT), named.size()));
    }

    private static Optional<StreamId> dangling(ScriptBuilder builder, GroupView group) {
        return builder.rng().any(absent(builder, group.pending().keySet()));
    }

    private static List<StreamId> absent(ScriptBuilder builder, Collection<StreamId> ids) {
        Map<StreamId, Entry> entries = builder.stream().entries();
        return ids.stream().filter(id -> !entries.containsKey(id)).toList();
    }

    private static Optional<Node> anyNode(ScriptBuilder builder) {
        return builder.rng().any(builder.stream().nodes().values());
    }

    private static Optional<GroupView> anyGroup(ScriptBuilder builder) {
        return builder.rng().any(builder.stream().groups().values());
    }
}

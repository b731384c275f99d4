package dev.xcheck.generate;

import dev.xcheck.model.state.Entry;
import dev.xcheck.model.state.Group;
import dev.xcheck.model.state.Node;
import dev.xcheck.model.state.StreamId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** IDs that mean something in the stream at hand. */
final class Ids {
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

    private static final Weighted<Function<Scene, Optional<StreamId>>> KINDS = new Weighted<
                    Function<Scene, Optional<StreamId>>>()
            .add(22, scene -> scene.dice().any(scene.stream().entries().keySet()))
            .add(8, scene -> Optional.of(scene.stream().firstId()))
            .add(9, scene -> Optional.ofNullable(scene.stream().entries().floorKey(StreamId.MAX)))
            .add(4, scene -> Optional.of(scene.stream().lastId()))
            .add(3, scene -> Optional.of(scene.stream().maxDeletedId()))
            .add(5, scene -> anyNode(scene).flatMap(node -> scene.dice().any(node.tombstones())))
            .add(4, scene -> anyNode(scene).map(Node::key))
            .add(5, scene -> anyNode(scene).map(Node::lastId))
            .add(8, scene -> anyGroup(scene).map(Group::position))
            .add(
                    4,
                    scene -> anyGroup(scene)
                            .map(group -> scene.stream().entries().higherKey(group.position())))
            .add(
                    10,
                    scene -> anyGroup(scene)
                            .flatMap(group -> scene.dice().any(group.pending().keySet())))
            .add(8, scene -> anyGroup(scene).flatMap(group -> dangling(scene, group)))
            .add(12, Ids::recent)
            .add(2, scene -> Optional.of(scene.dice().pick(LIMITS)));

    private Ids() {}

    /** An ID of any kind, or one just beside it. */
    static StreamId any(Scene scene) {
        Dice dice = scene.dice();
        StreamId id = KINDS.draw(dice)
                .apply(scene)
                .or(() -> dice.any(scene.stream().entries().keySet()))
                .orElse(scene.stream().lastId());
        if (dice.percent(10)) {
            id = (dice.percent(50) ? id.next() : id.previous()).orElse(id);
        }
        return noted(scene, id);
    }

    /** The ID stored last in a node, and in one that ends in a tombstone if there is any. */
    static StreamId nodeEnd(Scene scene) {
        List<StreamId> ends =
                scene.stream().nodes().values().stream().map(Node::lastId).toList();
        return scene.dice()
                .any(absent(scene, ends))
                .or(() -> scene.dice().any(ends))
                .orElse(StreamId.MIN);
    }

    /** Mostly an ID that is pending in the group at hand, and often one that dangles. */
    static StreamId pending(Scene scene) {
        Dice dice = scene.dice();
        Optional<StreamId> id =
                dice.percent(25) ? scene.group().flatMap(group -> dangling(scene, group)) : Optional.empty();
        return id.or(() -> dice.percent(75) ? dice.any(scene.pending().keySet()) : Optional.empty())
                .map(found -> noted(scene, found))
                .orElseGet(() -> any(scene));
    }

    /** Mostly an entry that the group has yet to read. */
    static StreamId unread(Scene scene) {
        return scene.group()
                .flatMap(group -> scene.dice()
                        .any(scene.stream()
                                .entries()
                                .tailMap(group.position(), false)
                                .keySet()))
                .orElseGet(() -> any(scene));
    }

    /** One ID or several, in any order; or a run of neighbours, which can empty a node. */
    static List<Object> list(Scene scene, Function<Scene, StreamId> kind) {
        Dice dice = scene.dice();
        int length = dice.shows(Trait.LONG_LIST) ? dice.pick(LONG_LISTS) : dice.pick(List.of(1, 1, 1, 1, 2, 2, 3, 4));
        boolean run = dice.percent(30);
        List<Object> ids = new ArrayList<>(length);
        // In a small stream the end of a long list would only repeat its start, and so have nothing left to do.
        for (int fillers = length > FEW && dice.percent(50) ? length - dice.between(1, 2) : 0; fillers > 0; fillers--) {
            ids.add(new StreamId(scene.stream().lastId().ms() + 1, fillers));
        }
        StreamId id = kind.apply(scene);
        ids.add(spell(dice, id));
        while (ids.size() < length) {
            StreamId following = run ? scene.stream().entries().higherKey(id) : null;
            id = following == null ? kind.apply(scene) : following;
            ids.add(dice.shows(Trait.REPEATED_ID) ? dice.pick(ids) : spell(dice, id));
        }
        // A refused command must not have acted on the IDs before the bad one.
        if (dice.has(Trait.MANGLED) && dice.percent(3)) {
            ids.add(Mangling.badId(dice));
        }
        return ids;
    }

    /** A list with its length in front. */
    static List<Object> counted(Scene scene, Function<Scene, StreamId> kind) {
        List<Object> ids = list(scene, kind);
        return List.of(ids.size(), ids);
    }

    /** The two ends of a range, mostly in order. */
    static List<Object> range(Scene scene, Function<Scene, StreamId> kind) {
        Dice dice = scene.dice();
        List<StreamId> ends = dice.several(2, () -> kind.apply(scene));
        if (dice.percent(90)) {
            Collections.sort(ends);
        }
        return List.of(bound(dice, ends.get(0), "-"), bound(dice, ends.get(1), "+"));
    }

    static Object bound(Dice dice, StreamId id, String open) {
        if (dice.percent(40)) {
            return dice.percent(95) ? open : dice.pick(List.of("-", "+"));
        }
        return (dice.shows(Trait.EXCLUSIVE_BOUND) ? "(" : "") + spell(dice, id);
    }

    /** The ID, or just its first half. */
    static Object spell(Dice dice, StreamId id) {
        return dice.shows(Trait.PARTIAL_ID) ? Long.toUnsignedString(id.ms()) : id;
    }

    static Object spelled(Scene scene) {
        return spell(scene.dice(), any(scene));
    }

    static StreamId noted(Scene scene, StreamId id) {
        scene.namedIds().add(id);
        return id;
    }

    private static Optional<StreamId> recent(Scene scene) {
        List<StreamId> named = scene.namedIds();
        return scene.dice().any(named.subList(Math.max(0, named.size() - RECENT), named.size()));
    }

    private static Optional<StreamId> dangling(Scene scene, Group group) {
        return scene.dice().any(absent(scene, group.pending().keySet()));
    }

    private static List<StreamId> absent(Scene scene, Collection<StreamId> ids) {
        Map<StreamId, Entry> entries = scene.stream().entries();
        return ids.stream().filter(id -> !entries.containsKey(id)).toList();
    }

    private static Optional<Node> anyNode(Scene scene) {
        return scene.dice().any(scene.stream().nodes().values());
    }

    private static Optional<Group> anyGroup(Scene scene) {
        return scene.dice().any(scene.stream().groups().values());
    }
}

package dev.xcheck.generate;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.Node;
import dev.xcheck.model.state.StreamId;
import dev.xcheck.script.Ability;
import dev.xcheck.script.Script;
import dev.xcheck.script.Settings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Entries on either side of the boundaries at which a node stores something in more bytes. No reply shows a node's
 * size, so it is gauged: by an entry that just does not fit, and then by one that just does.
 */
final class Sizes {
    /** The last integer of each size. */
    private static final List<Long> INTEGERS = List.of(-1L, 127L, 4_095L, 32_767L, (1L << 23) - 1, (1L << 31) - 1);

    /** The last length of each size of string. */
    private static final List<Integer> SHORT_STRINGS = List.of(63, 125);

    private static final List<Integer> LONG_STRINGS = List.of(4_095, 16_377);
    private static final int HUGE_STRING = 2_097_145;

    /** The last numbers of fields for which one of an entry's counts of its parts takes one byte. */
    private static final List<Integer> FIELDS = List.of(61, 124, 127);

    /** The last count of live entries, or of tombstones, that takes one byte. */
    private static final int COUNT = 127;

    /** A longer entry would make every later dump costly. */
    private static final int LONGEST_GAUGE = 20_000;

    private static final int NEARLY_FULL = 100;

    private Sizes() {}

    /** An integer on either side of a boundary, of either sign. */
    static long integer(Dice dice) {
        long positive = dice.pick(INTEGERS) + dice.below(2);
        return dice.percent(50) ? positive : -1 - positive;
    }

    static Bytes shortString(Dice dice) {
        return Values.text(dice.pick(SHORT_STRINGS) + dice.below(2));
    }

    /** A limit on a node's bytes that leaves room for some of the boundaries. */
    static long roomyNode(Dice dice) {
        return dice.pick(List.of(400, 400, 1_000, 4_096, 4_400, 17_000, 17_000));
    }

    /** Adds an entry at one or more boundaries, reads across it, and gauges its node. */
    static void probe(Scene scene) {
        Dice dice = scene.dice();
        // Distances and templates count only after a node's first entry.
        if (room(scene) < NEARLY_FULL && dice.percent(80)) {
            Adds.fill(scene, 1);
        }
        List<Bytes> entry = entry(scene);
        Object id = dice.percent(50) ? NewIds.next(scene) : atDelta(scene);
        scene.command("XADD", scene.key(), id, entry).send();
        StreamId added = scene.stream().lastId();
        gauge(scene);
        readBackwards(scene);
        if (dice.percent(75)) {
            scene.command("XTRIM", scene.key(), "MINID", added.next().orElse(added))
                    .send();
        }
    }

    /** Brings the last node's count of live entries, or of tombstones, to where it takes another byte. */
    static void probeCounts(Scene scene) {
        lastNode(scene).filter(node -> node.live().size() > COUNT).ifPresent(node -> {
            Dice dice = scene.dice();
            int count = COUNT + dice.below(2);
            int doomed = dice.percent(50)
                    ? node.live().size() - count
                    : Math.min(count, node.live().size() - 1);
            if (doomed > 0) {
                scene.send(
                        Line.words("XDEL", scene.key(), List.copyOf(node.live()).subList(0, doomed)));
            }
            gauge(scene);
        });
    }

    /** The longest strings cost too much for an ordinary script, so they have a short one of their own. */
    static Script huge(Plan plan, Dice dice, Script blank) {
        Settings settings = plan.can(Ability.CONFIG)
                ? Settings.DEFAULT.with(Settings.NODE_BYTES, Integer.toString(HUGE_STRING + 200))
                : Settings.DEFAULT;
        Scene scene = new Scene(plan, dice, Staging.PLAIN, blank.withSettings(settings));
        for (int length = HUGE_STRING; length <= HUGE_STRING + 1; length++) {
            scene.send(Line.words("XADD", scene.key(), NewIds.next(scene), "f", Values.text(length)));
            StreamId added = scene.stream().lastId();
            scene.send(Line.words("XADD", scene.key(), NewIds.next(scene), "f", "v"));
            readBackwards(scene);
            // A tombstone takes the same room, and is not dumped.
            scene.send(Line.words("XDEL", scene.key(), added));
            gauge(scene);
            readBackwards(scene);
        }
        return scene.script();
    }

    private static List<Bytes> entry(Scene scene) {
        Dice dice = scene.dice();
        List<Bytes> names =
                lastNode(scene).map(Node::template).orElse(scene.cast().template());
        if (dice.percent(15)) {
            names = Collections.nCopies(dice.pick(FIELDS) + dice.below(2), names.get(0));
        } else if (dice.percent(30) || names.size() > FIELDS.get(0)) {
            names = dice.several(dice.between(1, 3), () -> shortWord(dice));
        }
        List<Bytes> entry = new ArrayList<>();
        for (Bytes name : names) {
            entry.add(name);
            entry.add(names.size() < FIELDS.get(0) ? shortWord(dice) : Bytes.EMPTY);
        }
        if (dice.percent(40)) {
            long room = scene.keyspace().limits().maxBytes();
            int length = dice.pick(LONG_STRINGS) + dice.below(2);
            if (length < room || dice.percent(10)) {
                entry.set(dice.below(entry.size()), Values.text(length));
            }
        }
        return entry;
    }

    private static Bytes shortWord(Dice dice) {
        return dice.percent(70) ? Bytes.of(integer(dice)) : shortString(dice);
    }

    /** The next ID, with both halves at a boundary's distance from the last node's key where that is ahead. */
    static StreamId atDelta(Scene scene) {
        Dice dice = scene.dice();
        StreamId last = scene.stream().lastId();
        StreamId key = lastNode(scene).map(Node::key).orElse(last);
        long ms = key.ms() + Math.abs(integer(dice));
        StreamId id = new StreamId(ms, key.seq() + integer(dice));
        return id.isAbove(last) ? id : new StreamId(last.ms() + 1, id.seq());
    }

    /** The entry that does not fit opens a node, and deleting it makes the gauged one the last again. */
    private static void gauge(Scene scene) {
        for (int spare = 0; spare <= 1; spare++) {
            long length = room(scene) - "f".length() - spare;
            if (length < 0 || length > LONGEST_GAUGE) {
                return;
            }
            scene.send(Line.words("XADD", scene.key(), NewIds.next(scene), "f", Values.text((int) length)));
            scene.send(Line.words("XDEL", scene.key(), scene.stream().lastId()));
        }
    }

    /** How many bytes the last node has left. */
    static long room(Scene scene) {
        return lastNode(scene)
                .map(node -> scene.keyspace().limits().maxBytes() - node.bytes())
                .orElse(-1L);
    }

    /** Each part of an entry ends in its own size, which only a walk from the end uses. */
    private static void readBackwards(Scene scene) {
        scene.send(Line.words("XREVRANGE", scene.key(), "+", "-", "COUNT", 3));
    }

    private static Optional<Node> lastNode(Scene scene) {
        return Optional.ofNullable(scene.stream().nodes().lastEntry()).map(Map.Entry::getValue);
    }
}

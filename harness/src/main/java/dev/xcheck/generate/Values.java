package dev.xcheck.generate;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.NodeLimits;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** The fields and values of an entry. */
final class Values {
    private static final List<Bytes> ODD = Stream.of(
                    "",
                    "-0",
                    "007",
                    "+1",
                    " 1",
                    "1.5",
                    "\0",
                    "a\r\nb",
                    "\u00ff",
                    "9223372036854775807",
                    "9223372036854775808",
                    "-9223372036854775808",
                    "-9223372036854775809")
            .map(Bytes::new)
            .toList();

    /** Lengths that fill much of a node of the default size, or outgrow it. */
    private static final List<Integer> LARGE = List.of(1_000, 2_000, 4_000, 4_096, 9_000);

    private static final int MANY_FIELDS = 200;
    private static final int CHEAP_LENGTH = 400;

    private Values() {}

    static List<Bytes> entry(Scene scene) {
        List<Bytes> entry = new ArrayList<>();
        for (Bytes name : names(scene)) {
            entry.add(name);
            entry.add(value(scene));
        }
        if (scene.dice().shows(Trait.FILLING_VALUE)) {
            fillNode(scene, entry);
        }
        return entry;
    }

    /** The script's template; or a part of it, more than it, or the same names in another order. */
    private static List<Bytes> names(Scene scene) {
        Dice dice = scene.dice();
        List<Bytes> template = scene.cast().template();
        if (!dice.shows(Trait.OTHER_FIELDS)) {
            return template;
        } else if (dice.shows(Trait.LARGE_VALUE)) {
            return Collections.nCopies(dice.between(4, MANY_FIELDS), template.get(0));
        }
        List<Bytes> names = new ArrayList<>(template);
        int at = dice.below(names.size());
        switch (dice.below(5)) {
            case 0 -> names.add(dice.pick(template));
            case 1 -> names.set(at, new Bytes(names.get(at).chars() + "f"));
            case 2 -> names.set(at, dice.percent(50) ? edge(dice) : new Bytes("F"));
            case 3 -> Collections.reverse(names);
            default -> names.subList(at + 1, names.size()).clear();
        }
        return names;
    }

    /** Plain values differ from step to step, so that a reply with the wrong entry's values shows. */
    private static Bytes value(Scene scene) {
        Dice dice = scene.dice();
        if (dice.shows(Trait.LARGE_VALUE)) {
            return text(dice.pick(LARGE));
        }
        return dice.shows(Trait.EDGE_VALUE) ? edge(dice) : new Bytes("v" + scene.size());
    }

    private static Bytes edge(Dice dice) {
        return switch (dice.below(4)) {
            case 0, 1 -> Bytes.of(Sizes.integer(dice));
            case 2 -> Sizes.shortString(dice);
            default -> dice.pick(ODD);
        };
    }

    /** Sizes the last value so that the entry just fits in the last node, or just does not. */
    private static void fillNode(Scene scene, List<Bytes> entry) {
        int index = entry.size() - 1;
        long others = entry.subList(0, index).stream().mapToLong(Bytes::length).sum();
        long length = Sizes.room(scene) - others - scene.dice().below(2);
        if (length >= 0
                && length <= (scene.dice().has(Trait.LARGE_VALUE) ? NodeLimits.DEFAULT.maxBytes() : CHEAP_LENGTH)) {
            entry.set(index, text((int) length));
        }
    }

    static Bytes text(int length) {
        return new Bytes("z".repeat(length));
    }
}

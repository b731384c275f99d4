package dev.xcheck.generate;

import dev.xcheck.model.state.StreamId;
import java.util.List;

/** XTRIM, and the same options on XADD. */
final class Trims {
    private Trims() {}

    static void trim(Scene scene) {
        addOptions(scene, scene.command("XTRIM", scene.key()), 0).send();
    }

    /** Adds a trim to a command that first adds so many entries itself. */
    static Line addOptions(Scene scene, Line line, int added) {
        Dice dice = scene.dice();
        boolean approximate = dice.shows(Trait.APPROXIMATE);
        List<String> sign = approximate ? List.of("~") : dice.percent(25) ? List.of("=") : List.of();
        if (dice.shows(Trait.MINID)) {
            line.option("MINID", sign, Ids.spell(dice, minId(scene)));
        } else {
            line.option("MAXLEN", sign, Numbers.orEdge(dice, maxLength(scene, added)));
        }
        boolean limited = dice.shows(Trait.LIMIT) && (approximate || dice.percent(4));
        return line.option(limited, "LIMIT", () -> Numbers.orEdge(dice, Math.max(0, dice.around(inFirstNodes(scene)))))
                .policy();
    }

    private static StreamId minId(Scene scene) {
        return switch (scene.dice().below(8)) {
            case 0 -> new StreamId(scene.stream().lastId().ms() + 1, 0);
            case 1, 2 -> Ids.nodeEnd(scene);
            default -> Ids.any(scene);
        };
    }

    private static long maxLength(Scene scene, int added) {
        Dice dice = scene.dice();
        int length = scene.stream().length() + added;
        return Math.max(
                0,
                switch (dice.below(8)) {
                    case 0 -> 0;
                    case 1 -> 1;
                    case 2, 3 -> length - dice.between(-1, 3);
                    case 4, 5 -> dice.between(0, length);
                    default -> dice.around(length - inFirstNodes(scene));
                });
    }

    /** The live entries in the first few nodes: where a trim by whole nodes can stop. */
    private static long inFirstNodes(Scene scene) {
        return scene.stream().nodes().values().stream()
                .limit(scene.dice().between(1, 3))
                .mapToLong(node -> node.live().size())
                .sum();
    }
}

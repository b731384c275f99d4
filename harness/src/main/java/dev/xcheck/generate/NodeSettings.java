package dev.xcheck.generate;

import dev.xcheck.model.state.Node;
import dev.xcheck.script.Settings;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The limits on a node, at the start of a script and in its course. Tiny nodes put boundaries everywhere. */
final class NodeSettings {
    private static final List<Integer> ENTRIES = List.of(1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 5, 8, 0);

    private NodeSettings() {}

    static Settings initial(Dice dice) {
        Settings settings = Settings.DEFAULT;
        if (dice.has(Trait.GAUGED) && !dice.has(Trait.LONG_STREAM)) {
            return settings.with(Settings.NODE_BYTES, Long.toString(Sizes.roomyNode(dice)));
        }
        if (dice.has(Trait.LONG_STREAM)) {
            return settings.with(Settings.NODE_ENTRIES, dice.pick(List.of("0", "0", "0", "1", "1", "2", "10", "100")));
        }
        if (dice.percent(65)) {
            settings = settings.with(Settings.NODE_ENTRIES, dice.pick(ENTRIES).toString());
        }
        return dice.percent(22) ? settings.with(Settings.NODE_BYTES, Long.toString(bytes(dice))) : settings;
    }

    /** Sets a limit to anything, or to about where the last node stands. */
    static void change(Scene scene) {
        Dice dice = scene.dice();
        Optional<Node> last = Optional.ofNullable(scene.stream().nodes().lastEntry())
                .map(Map.Entry::getValue)
                .filter(node -> dice.percent(35));
        long entries = last.map(node -> dice.around(
                        node.live().size() + (long) node.tombstones().size()))
                .orElseGet(() -> (long) dice.pick(ENTRIES));
        long bytes = last.map(node -> node.bytes() + dice.below(12)).orElseGet(() -> bytes(dice));
        long bytesBefore = scene.keyspace().limits().maxBytes();
        List<Object> byEntries = List.of(Settings.NODE_ENTRIES, entries);
        List<Object> byBytes = List.of(Settings.NODE_BYTES, bytes);
        scene.command(
                        "CONFIG",
                        "SET",
                        dice.pick(List.of(byEntries, byEntries, byBytes, byBytes, List.of(byEntries, byBytes))))
                .send();
        // A limit shows only in what is added next, and most at the sizes where the old and the new one disagree.
        for (int adds = dice.below(3); adds > 0; adds--) {
            Adds.aboutAsLargeAs(scene, dice.percent(50) ? bytesBefore : bytes);
        }
    }

    private static long bytes(Dice dice) {
        return dice.percent(70) ? dice.between(30, 200) : dice.pick(List.of(0, 1, 400, 1_024, 4_096, 20_000));
    }
}

package dev.xcheck.generate.commands;

import dev.xcheck.generate.builder.Rng;
import dev.xcheck.generate.builder.ScriptBuilder;
import dev.xcheck.generate.builder.SwarmFeature;
import dev.xcheck.generate.values.SizeBoundaries;
import dev.xcheck.model.state.Node;
import dev.xcheck.script.Settings;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The limits on a node, at the start of a script and in its course. Tiny nodes put boundaries everywhere. */
public final class NodeLimitCommands {
    private static final List<Integer> ENTRIES = List.of(1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 5, 8, 0);

    private NodeLimitCommands() {}

    public static Settings initial(Rng rng) {
        Settings settings = Settings.DEFAULT;
        if (rng.has(SwarmFeature.GAUGED) && !rng.has(SwarmFeature.LONG_STREAM)) {
            return settings.with(Settings.NODE_BYTES, Long.toString(SizeBoundaries.roomyNode(rng)));
        }
        if (rng.has(SwarmFeature.LONG_STREAM)) {
            return settings.with(Settings.NODE_ENTRIES, rng.pick(List.of("0", "0", "0", "1", "1", "2", "10", "100")));
        }
        if (rng.percent(65)) {
            settings = settings.with(Settings.NODE_ENTRIES, rng.pick(ENTRIES).toString());
        }
        return rng.percent(22) ? settings.with(Settings.NODE_BYTES, Long.toString(bytes(rng))) : settings;
    }

    /** Sets a limit to anything, or to about where the last node stands. */
    public static void change(ScriptBuilder builder) {
        Rng rng = builder.rng();
        Optional<Node> last = Optional.ofNullable(builder.stream().nodes().lastEntry())
                .map(Map.Entry::getValue)
                .filter(node -> rng.percent(35));
        long entries = last.map(node ->
                        rng.around(node.live().size() + (long) node.tombstones().size()))
                .orElseGet(() -> (long) rng.pick(ENTRIES));
        long bytes = last.map(node -> node.bytes() + rng.below(12)).orElseGet(() -> bytes(rng));
        long bytesBefore = builder.keyspace().limits().maxBytes();
        List<Object> byEntries = List.of(Settings.NODE_ENTRIES, entries);
        List<Object> byBytes = List.of(Settings.NODE_BYTES, bytes);
        builder.command(
                        "CONFIG",
                        "SET",
                        rng.pick(List.of(byEntries, byEntries, byBytes, byBytes, List.of(byEntries, byBytes))))
                .send();
        // A limit shows only in what is added next, and most at the sizes where the old and the new one disagree.
        for (int adds = rng.below(3); adds > 0; adds--) {
            AddCommands.aboutAsLargeAs(builder, rng.percent(50) ? bytesBefore : bytes);
        }
    }

    private static long bytes(Rng rng) {
        return rng.percent(70) ? rng.between(30, 200) : rng.pick(List.of(0, 1, 400, 1_024, 4_096, 20_000));
    }
}

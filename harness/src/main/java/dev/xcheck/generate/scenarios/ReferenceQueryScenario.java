package dev.xcheck.generate.scenarios;

import dev.xcheck.generate.builder.Rng;
import dev.xcheck.generate.builder.ScriptBuilder;
import dev.xcheck.model.profile.Feature;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.StreamId;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Asks ACKED and DELREF about every ID that the stream has held. No dump shows the index that they consult, so it could
 * otherwise be wrong for a whole script unseen.
 */
public final class ReferenceQueryScenario {
    private static final int MOST_IDS = 32;

    private ReferenceQueryScenario() {}

    /** Asks about positions and records together, and then, with every group at the end, about records alone. */
    public static void whole(ScriptBuilder builder) {
        if (!isPossible(builder)) {
            return;
        }
        Rng rng = builder.rng();
        List<StreamId> ids = ids(builder);
        if (rng.percent(80)) {
            ask(builder, "ACKED", ids);
        }
        List<Bytes> behind = builder.stream().groups().values().stream()
                .filter(group -> group.position().isBelow(builder.stream().lastId()))
                .map(group -> group.name())
                .toList();
        if (!behind.isEmpty() && rng.percent(60)) {
            behind.forEach(group -> builder.send("XGROUP", "SETID", builder.key(), group, "$"));
            ask(builder, "ACKED", ids);
        }
        if (!builder.pending().isEmpty() && rng.percent(50)) {
            ask(builder, "DELREF", ids);
        }
    }

    /** Asks about an ID that no entry has, which only makes the server cache the lowest group position. */
    static void harmless(ScriptBuilder builder) {
        if (isPossible(builder)) {
            ask(builder, "ACKED", List.of(builder.stream().lastId().next().orElse(StreamId.MIN)));
        }
    }

    private static boolean isPossible(ScriptBuilder builder) {
        return builder.plan().has(Feature.DELETE_POLICIES)
                && !builder.stream().groups().isEmpty();
    }

    private static void ask(ScriptBuilder builder, String policy, List<StreamId> ids) {
        builder.send("XDELEX", builder.key(), policy, "IDS", ids.size(), ids);
    }

    private static List<StreamId> ids(ScriptBuilder builder) {
        Set<StreamId> known = new TreeSet<>(builder.namedIds());
        known.add(builder.stream().lastId());
        known.addAll(builder.stream().entries().keySet());
        builder.stream()
                .groups()
                .values()
                .forEach(group -> known.addAll(group.pending().keySet()));
        List<StreamId> ids = new ArrayList<>(known);
        builder.rng().shuffle(ids);
        return ids.subList(0, Math.min(ids.size(), MOST_IDS));
    }
}

package dev.xcheck.generate;

import dev.xcheck.model.profile.Feature;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.StreamId;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * What ACKED and DELREF consult is in no dump, so a server could get it wrong for a whole script unseen. An audit asks
 * them about every ID that the stream has had to do with.
 */
final class Audit {
    private static final int MOST_IDS = 32;

    private Audit() {}

    /** Asks about positions and records together, and then, with every group at the end, about records alone. */
    static void whole(Scene scene) {
        if (!isPossible(scene)) {
            return;
        }
        Dice dice = scene.dice();
        List<StreamId> ids = ids(scene);
        if (dice.percent(80)) {
            ask(scene, "ACKED", ids);
        }
        List<Bytes> behind = scene.stream().groups().values().stream()
                .filter(group -> group.position().isBelow(scene.stream().lastId()))
                .map(group -> group.name())
                .toList();
        if (!behind.isEmpty() && dice.percent(60)) {
            behind.forEach(group -> scene.send(Line.words("XGROUP", "SETID", scene.key(), group, "$")));
            ask(scene, "ACKED", ids);
        }
        if (!scene.pending().isEmpty() && dice.percent(50)) {
            ask(scene, "DELREF", ids);
        }
    }

    /** Asks about an ID that no entry has, which deletes nothing but makes a server work out where the groups stand. */
    static void harmless(Scene scene) {
        if (isPossible(scene)) {
            ask(scene, "ACKED", List.of(scene.stream().lastId().next().orElse(StreamId.MIN)));
        }
    }

    private static boolean isPossible(Scene scene) {
        return scene.plan().has(Feature.DELETE_POLICIES)
                && !scene.stream().groups().isEmpty();
    }

    private static void ask(Scene scene, String policy, List<StreamId> ids) {
        scene.send(Line.words("XDELEX", scene.key(), policy, "IDS", ids.size(), ids));
    }

    private static List<StreamId> ids(Scene scene) {
        Set<StreamId> known = new TreeSet<>(scene.namedIds());
        known.add(scene.stream().lastId());
        known.addAll(scene.stream().entries().keySet());
        scene.stream()
                .groups()
                .values()
                .forEach(group -> known.addAll(group.pending().keySet()));
        List<StreamId> ids = new ArrayList<>(known);
        scene.dice().shuffle(ids);
        return ids.subList(0, Math.min(ids.size(), MOST_IDS));
    }
}

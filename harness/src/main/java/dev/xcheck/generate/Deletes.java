package dev.xcheck.generate;

import dev.xcheck.model.profile.Feature;
import dev.xcheck.model.state.StreamId;
import java.util.function.Function;

/** Commands that take a list of IDs to delete or acknowledge. */
final class Deletes {
    private Deletes() {}

    static void delete(Scene scene) {
        scene.command("XDEL", scene.key(), Ids.list(scene, Ids::any)).send();
    }

    static void acknowledge(Scene scene) {
        scene.command("XACK", scene.key(), scene.groupName(), Ids.list(scene, Ids::pending))
                .send();
    }

    static void deleteByPolicy(Scene scene) {
        sendWithIds(scene, scene.command("XDELEX", scene.key()), Ids::any);
    }

    static void acknowledgeAndDelete(Scene scene) {
        sendWithIds(scene, scene.command("XACKDEL", scene.key(), scene.groupName()), Ids::pending);
    }

    /** Deletes a pending entry with its records, by name or by a trim. */
    static void deleteWithReferences(Scene scene) {
        if (!scene.plan().has(Feature.DELETE_POLICIES)) {
            return;
        }
        StreamId id = Ids.pending(scene);
        if (scene.dice().percent(50)) {
            scene.command("XDELEX", scene.key(), "DELREF", "IDS", 1, id).send();
        } else {
            scene.command("XTRIM", scene.key(), "MINID", id.next().orElse(id), "DELREF")
                    .send();
        }
    }

    private static void sendWithIds(Scene scene, Line line, Function<Scene, StreamId> kind) {
        line.policy().option(true, "IDS", () -> Ids.counted(scene, kind)).send();
    }
}

package dev.xcheck.generate;

import java.util.List;

/** Commands that only look. */
final class Queries {
    private Queries() {}

    static Move bare(String... name) {
        return scene -> scene.command(List.of(name)).send();
    }

    static Move ofKey(String... name) {
        return scene -> scene.command(List.of(name), scene.key()).send();
    }

    static void range(Scene scene) {
        sendWithCount(scene, scene.command("XRANGE", scene.key(), Ids.range(scene, Ids::any)));
    }

    static void reverseRange(Scene scene) {
        List<Object> ends = Ids.range(scene, Ids::any);
        sendWithCount(scene, scene.command("XREVRANGE", scene.key(), ends.get(1), ends.get(0)));
    }

    static void pending(Scene scene) {
        switch (scene.dice().below(4)) {
            case 0 -> scene.command("XPENDING", scene.key(), scene.groupName()).send();
            case 1 -> pendingInRange(scene, List.of());
            default -> pendingIfIdle(scene);
        }
    }

    static void pendingIfIdle(Scene scene) {
        long threshold = scene.times().threshold(scene);
        pendingInRange(scene, threshold == 0 && scene.dice().percent(70) ? List.of() : List.of("IDLE", threshold));
    }

    static void streamInfo(Scene scene) {
        if (scene.dice().percent(50)) {
            scene.command("XINFO", "STREAM", scene.key()).send();
        } else {
            sendWithCount(scene, scene.command("XINFO", "STREAM", scene.key(), "FULL"));
        }
    }

    static void consumersInfo(Scene scene) {
        scene.command("XINFO", "CONSUMERS", scene.key(), scene.groupName()).send();
    }

    private static void pendingInRange(Scene scene, List<Object> idle) {
        Dice dice = scene.dice();
        scene.command("XPENDING", scene.key(), scene.groupName(), idle, Ids.range(scene, Ids::pending))
                .tail(Numbers.count(dice, scene.pending().size()), dice.percent(40) ? scene.anyConsumer() : List.of())
                .send();
    }

    private static void sendWithCount(Scene scene, Line line) {
        Dice dice = scene.dice();
        line.option(
                        dice.percent(55),
                        "COUNT",
                        () -> Numbers.count(dice, scene.stream().length()))
                .send();
    }
}

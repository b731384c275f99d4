package dev.xcheck.generate;

import dev.xcheck.model.reply.Bytes;
import java.util.List;

/** Transactions: commands that run as one unit, or are abandoned as one. */
final class Units {
    private Units() {}

    /** A few actions in a transaction, which may be watched, discarded or refused. */
    static void transaction(Scene scene) {
        Dice dice = scene.dice();
        if (dice.percent(40)) {
            watch(scene);
        }
        inOne(scene, queued -> {
            for (int left = dice.between(1, 3); left > 0; left--) {
                Action.anyNesting(dice).perform(scene);
            }
            if (dice.percent(20)) {
                scene.send(dice.pick(List.of(
                        Bytes.list("DISCARD"),
                        Bytes.list("DISCARD"),
                        Bytes.list("MULTI"),
                        Bytes.list("UNWATCH"),
                        Bytes.list("EXEC", "x"),
                        Bytes.list("XLEN"),
                        Line.words("WATCH", scene.key()))));
            }
        });
    }

    /** Shows whether what the move does counts as a change of the key. */
    static void watched(Scene scene, Move move) {
        scene.send(Line.words("WATCH", scene.key()));
        move.make(scene);
        inOne(scene, nothing -> {});
    }

    /** Queues what the move sends. Where the plan has no transactions, the steps go bare. */
    static void inOne(Scene scene, Move move) {
        if (scene.plan().allows("EXEC")) {
            scene.send(Bytes.list("MULTI"));
        }
        move.make(scene);
        if (scene.inTransaction()) {
            scene.send(Bytes.list("EXEC"));
        }
    }

    /** Watches a key, then does one thing that may or may not count as changing it. */
    private static void watch(Scene scene) {
        Dice dice = scene.dice();
        Need.PENDING.meet(scene);
        scene.command("WATCH", scene.key()).send();
        scene.as(scene.staging().isCrowded() ? Crowd.anyReader(scene) : 0, Action.anyNesting(dice)::performHere);
        if (dice.percent(10)) {
            scene.send(Bytes.list("UNWATCH"));
        }
    }
}

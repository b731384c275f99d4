package dev.xcheck.generate;

import dev.xcheck.model.profile.Feature;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.StreamId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** XREAD and XREADGROUP. */
final class Reads {
    private Reads() {}

    static void read(Scene scene) {
        read(scene, skipsBlock(scene));
    }

    static void read(Scene scene, boolean blocking) {
        send(scene, scene.command("XREAD"), blocking, scene.stream().length(), () -> switch (scene.dice()
                .below(6)) {
            case 0 -> "$";
            case 1 -> "+";
            case 2 -> blocking ? "$" : "0";
            default -> blocking && scene.dice().percent(70) ? scene.stream().lastId() : Ids.spelled(scene);
        });
    }

    static void readNew(Scene scene) {
        readNew(scene, skipsBlock(scene));
    }

    static void readNew(Scene scene, boolean blocking) {
        send(
                scene,
                inGroup(scene, blocking, scene.dice().shows(Trait.CLAIMING_READ)),
                blocking,
                scene.unread(),
                () -> scene.dice().percent(97) ? ">" : Ids.spelled(scene));
    }

    /** Moves the group on, and leaves no record. */
    static void readUnacknowledged(Scene scene) {
        Need.UNREAD.meet(scene);
        send(scene, inGroup(scene, false, false).option("NOACK"), false, scene.unread(), () -> ">");
    }

    static void claim(Scene scene) {
        boolean blocking = skipsBlock(scene);
        send(scene, inGroup(scene, blocking, true), blocking, scene.pending().size() + scene.unread(), () -> ">");
    }

    static void readHistory(Scene scene) {
        boolean blocking = skipsBlock(scene)
                || (scene.staging().isCrowded() && scene.dice().percent(50));
        send(
                scene,
                inGroup(scene, blocking, scene.dice().shows(Trait.CLAIMING_READ)),
                blocking,
                scene.pending().size(),
                () -> switch (scene.dice().below(10)) {
                    case 0, 1, 2, 3, 4 -> "0";
                    case 5 -> scene.dice().pick(List.of(">", ">", "$", "+", StreamId.MAX));
                    default -> Ids.spell(scene.dice(), Ids.pending(scene));
                });
    }

    /** Inside a transaction BLOCK must not block. */
    private static boolean skipsBlock(Scene scene) {
        return scene.inTransaction() && scene.dice().percent(50);
    }

    private static Line inGroup(Scene scene, boolean blocking, boolean claiming) {
        return scene.command("XREADGROUP")
                .option(true, "GROUP", () -> List.of(scene.groupName(), scene.anyConsumer()))
                .option(
                        claiming && scene.plan().has(Feature.READ_CLAIM),
                        "CLAIM",
                        () -> blocking && !scene.inTransaction()
                                ? Times.distantThreshold(scene.dice())
                                : scene.times().threshold(scene))
                .flag(scene.dice().shows(Trait.NOACK), "NOACK");
    }

    private static void send(Scene scene, Line line, boolean blocking, int available, Supplier<Object> id) {
        Dice dice = scene.dice();
        Bytes key = scene.key();
        Bytes group = scene.groupName();
        List<Bytes> keys = new ArrayList<>(List.of(key));
        List<Object> ids = new ArrayList<>(List.of(id.get()));
        int others = dice.shows(Trait.SEVERAL_STREAMS) ? dice.percent(6) ? dice.between(7, 9) : dice.between(1, 2) : 0;
        for (int i = 0; i < others; i++) {
            scene.turn();
            keys.add(scene.key());
            ids.add(id.get());
        }
        scene.turnTo(key);
        scene.turnToGroup(group);
        line.option(dice.shows(Trait.READ_COUNT), "COUNT", () -> Numbers.count(dice, available))
                .option(blocking, "BLOCK", () -> Times.timeout(scene))
                .tail("STREAMS", keys, ids)
                .send();
    }
}

package dev.xcheck.generate;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.Group;
import dev.xcheck.model.state.RedisStream;
import dev.xcheck.model.state.StreamId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** XGROUP, and the everyday work of groups. */
final class Groups {
    private Groups() {}

    /** Creates a group, mostly under a name that is free, and turns to it. */
    static void create(Scene scene) {
        Dice dice = scene.dice();
        List<Bytes> free = new ArrayList<>(scene.cast().groups());
        free.removeAll(scene.stream().groups().keySet());
        if (free.isEmpty() && dice.percent(80)) {
            return;
        }
        scene.turnToGroup(dice.pick(free.isEmpty() ? scene.cast().groups() : free));
        place(scene, "CREATE", 50)
                .flag(dice.percent(scene.holdsStream() ? 10 : 85), "MKSTREAM")
                .send();
    }

    /** Creates a group even if the script's usual names are taken, mostly at the start, and turns to it. */
    static void createAnother(Scene scene) {
        scene.turnToGroup(Bytes.of("g" + scene.stream().groups().size()));
        place(scene, "CREATE", 75).send();
    }

    /** Turns to the group that is furthest behind, on which most depends. */
    static void turnToSlowest(Scene scene) {
        scene.stream().groups().values().stream()
                .min(Comparator.comparing(Group::position))
                .ifPresent(group -> scene.turnToGroup(group.name()));
    }

    static void move(Scene scene) {
        place(scene, "SETID", 25).send();
    }

    static void destroy(Scene scene) {
        scene.command("XGROUP", "DESTROY", scene.key(), scene.groupName()).send();
    }

    static void createConsumer(Scene scene) {
        onConsumer(scene, "CREATECONSUMER");
    }

    static void deleteConsumer(Scene scene) {
        onConsumer(scene, "DELCONSUMER");
    }

    /** Lets most groups read on and acknowledge most of what they hold, which by chance would seldom coincide. */
    static void consume(Scene scene) {
        Dice dice = scene.dice();
        for (Bytes group : List.copyOf(scene.stream().groups().keySet())) {
            scene.turnToGroup(group);
            if (scene.unread() > 0 && dice.percent(85)) {
                scene.command("XREADGROUP", "GROUP", group, scene.anyConsumer(), "STREAMS", scene.key(), ">")
                        .send();
            }
            List<StreamId> done = scene.pending().keySet().stream()
                    .filter(id -> dice.percent(80))
                    .toList();
            if (!done.isEmpty()) {
                scene.command("XACK", scene.key(), group, done).send();
            }
        }
    }

    /** Lets all of the script's groups read, so that they hold the same entries. */
    static void fanOut(Scene scene) {
        for (Bytes group : scene.cast().groups()) {
            if (!scene.stream().groups().containsKey(group)) {
                scene.command("XGROUP", "CREATE", scene.key(), group, 0).send();
            }
            scene.command("XREADGROUP", "GROUP", group, scene.anyConsumer(), "STREAMS", scene.key(), ">")
                    .send();
        }
    }

    private static void onConsumer(Scene scene, String subcommand) {
        scene.command("XGROUP", subcommand, scene.key(), scene.groupName(), scene.anyConsumer())
                .send();
    }

    private static Line place(Scene scene, String subcommand, int percentAtStart) {
        Dice dice = scene.dice();
        Object position;
        if (dice.percent(percentAtStart)) {
            position = dice.percent(90) ? "0" : dice.pick(List.of("0-0", "-", "+"));
        } else {
            position = dice.percent(40) ? "$" : Ids.spelled(scene);
        }
        return scene.command("XGROUP", subcommand, scene.key(), scene.groupName(), position)
                .option(dice.shows(Trait.ENTRIESREAD), "ENTRIESREAD", () -> Numbers.orEdge(dice, entriesRead(scene)));
    }

    private static long entriesRead(Scene scene) {
        Dice dice = scene.dice();
        RedisStream stream = scene.stream();
        return switch (dice.below(4)) {
            case 0 -> dice.around(0);
            case 1 -> dice.around(stream.entriesAdded());
            default -> stream.entriesAdded() - dice.between(0, stream.length());
        };
    }
}

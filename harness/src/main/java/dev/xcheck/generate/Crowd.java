package dev.xcheck.generate;

import java.util.List;

/** Readers that block, on connections of their own, while client 0 goes on changing their keys. */
final class Crowd {
    private static final List<Integer> READERS = List.of(1, 2, 3);

    /** All that can happen to a key, or to a client, that is being waited on. */
    private static final List<Move> DISTURBANCES = List.of(
            Adds::add,
            Adds::add,
            Adds::setLastId,
            Trims::trim,
            Deletes::delete,
            Groups::move,
            Groups::move,
            Groups::destroy,
            Groups::destroy,
            Groups::deleteConsumer,
            Claims::release,
            Keys::delete,
            Keys::rename,
            Keys::exchange,
            Keys::overwrite,
            Units::transaction,
            Crowd::unblock,
            Crowd::unblock);

    private Crowd() {}

    static void read(Scene scene) {
        scene.as(anyReader(scene), reader -> Reads.read(scene, true));
    }

    /** A reader that is served at once mostly comes back for more, and then has to wait. */
    static void readGroup(Scene scene) {
        int reader = anyReader(scene);
        for (int tries = scene.dice().between(1, 3); tries > 0; tries--) {
            scene.as(reader, same -> Reads.readNew(scene, true));
            if (scene.isBlocked(reader)) {
                return;
            }
        }
    }

    /** Has a reader or two wait on the key. */
    static void gather(Scene scene) {
        for (int readers = scene.dice().between(1, 2); readers > 0; readers--) {
            if (scene.dice().percent(45)) {
                read(scene);
            } else {
                readGroup(scene);
            }
        }
    }

    /** Has readers wait on the key, does something to it, and mostly adds an entry, which shows who still waits. */
    static void disturb(Scene scene) {
        Dice dice = scene.dice();
        gather(scene);
        dice.pick(DISTURBANCES).make(scene);
        if (dice.percent(60) && READERS.stream().anyMatch(scene::isBlocked)) {
            Adds.add(scene);
        }
    }

    static void unblock(Scene scene) {
        Dice dice = scene.dice();
        List<Integer> blocked = READERS.stream().filter(scene::isBlocked).toList();
        scene.command("CLIENT", "UNBLOCK", dice.pick(blocked.isEmpty() || dice.percent(15) ? READERS : blocked))
                .tail(dice.pick(List.of(List.of(), "TIMEOUT", "ERROR")))
                .send();
    }

    /** One that is free, if there is any. A blocked one gives up its wait to send. */
    static int anyReader(Scene scene) {
        return READERS.stream()
                .filter(reader -> !scene.isBlocked(reader))
                .findFirst()
                .orElseGet(() -> scene.dice().pick(READERS));
    }
}

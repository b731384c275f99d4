package dev.xcheck.generate;

import java.util.List;

/** Readers that block, on connections of their own, while client 0 goes on changing their keys. */
final class Crowd {
    private static final List<Integer> READERS = List.of(1, 2, 3);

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

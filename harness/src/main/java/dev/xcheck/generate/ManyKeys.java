package dev.xcheck.generate;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.Script;
import dev.xcheck.script.Settings;
import dev.xcheck.script.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A script that leaves memory full of holes, lets active defragmentation move what is left, and then works on that. */
final class ManyKeys {
    private static final int KEYS = 1_000;

    /** Defragmentation runs in the server's timer, ten times a second. */
    private static final int WAIT_MILLIS = 300;

    private static final Map<String, String> EAGER = Map.of(
            Settings.DEFRAG,
            "yes",
            "active-defrag-ignore-bytes",
            "1",
            "active-defrag-threshold-lower",
            "0",
            "active-defrag-cycle-min",
            "50",
            "active-defrag-cycle-max",
            "75");

    private ManyKeys() {}

    static Script script(Plan plan, Dice dice, Script blank) {
        Scene scene = new Scene(plan, dice, Staging.PLAIN, blank.withSettings(new Settings(EAGER, Set.of())));
        List<Bytes> keys = populate(scene, "old");
        dice.shuffle(keys);
        scene.send(Line.words("DEL", keys.subList(0, KEYS / 2)));
        scene.append(new Step.Wait(WAIT_MILLIS));
        // New keys take over the memory that was given up, so that whatever still points there goes wrong.
        populate(scene, "new");
        for (Bytes key : keys.subList(KEYS / 2, KEYS)) {
            scene.turnTo(key);
            dice.several(2, () -> Action.anyNesting(dice)).forEach(action -> action.performHere(scene));
        }
        return scene.script();
    }

    private static List<Bytes> populate(Scene scene, String prefix) {
        List<Bytes> keys = new ArrayList<>();
        Bytes group = scene.cast().groups().get(0);
        Units.inOne(scene, queued -> {
            for (int i = 0; i < KEYS; i++) {
                Bytes key = Bytes.of(prefix + i);
                keys.add(key);
                scene.send(Line.words("XADD", key, "1-0", "f", "v"));
                scene.send(Line.words("XGROUP", "CREATE", key, group, "0"));
                scene.send(Line.words("XREADGROUP", "GROUP", group, scene.anyConsumer(), "STREAMS", key, ">"));
            }
        });
        return keys;
    }
}

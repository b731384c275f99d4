package dev.xcheck.generate.scenarios;

import dev.xcheck.generate.builder.ClientMode;
import dev.xcheck.generate.builder.Plan;
import dev.xcheck.generate.builder.Rng;
import dev.xcheck.generate.builder.ScriptBuilder;
import dev.xcheck.generate.commands.MultiExecCommands;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.Script;
import dev.xcheck.script.Settings;
import dev.xcheck.script.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Fragments memory, lets active defragmentation move what is left, and then works on those streams. */
public final class DefragScenario {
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

    private DefragScenario() {}

    public static Script script(Plan plan, Rng rng, Script blank) {
        ScriptBuilder builder =
                new ScriptBuilder(plan, rng, ClientMode.PLAIN, blank.withSettings(new Settings(EAGER, Set.of())));
        List<Bytes> keys = populate(builder, "old");
        rng.shuffle(keys);
        builder.send("DEL", keys.subList(0, KEYS / 2));
        builder.append(new Step.Wait(WAIT_MILLIS));
        // New keys reuse the freed memory, so that a dangling pointer gives wrong data.
        populate(builder, "new");
        for (Bytes key : keys.subList(KEYS / 2, KEYS)) {
            builder.selectKey(key);
            rng.several(2, () -> Action.anyNesting(rng)).forEach(action -> action.performHere(builder));
        }
        return builder.script();
    }

    private static List<Bytes> populate(ScriptBuilder builder, String prefix) {
        List<Bytes> keys = new ArrayList<>();
        Bytes group = builder.names().groups().get(0);
        MultiExecCommands.inOne(builder, queued -> {
            for (int i = 0; i < KEYS; i++) {
                Bytes key = Bytes.of(prefix + i);
                keys.add(key);
                builder.send("XADD", key, "1-0", "f", "v");
                builder.send("XGROUP", "CREATE", key, group, "0");
                builder.send("XREADGROUP", "GROUP", group, builder.anyConsumer(), "STREAMS", key, ">");
            }
        });
        return keys;
    }
}

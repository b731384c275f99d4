package dev.xcheck.generate.scenarios;

import dev.xcheck.generate.builder.ClientMode;
import dev.xcheck.generate.builder.Plan;
import dev.xcheck.generate.builder.Rng;
import dev.xcheck.generate.builder.ScriptBuilder;
import dev.xcheck.generate.builder.StepGenerator;
import dev.xcheck.generate.builder.TimeArguments;
import dev.xcheck.generate.commands.ClaimCommands;
import dev.xcheck.generate.commands.DeleteCommands;
import dev.xcheck.generate.commands.GroupCommands;
import dev.xcheck.model.profile.Feature;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.Repeats;
import dev.xcheck.script.Script;
import dev.xcheck.script.Settings;
import dev.xcheck.script.Step;
import dev.xcheck.script.syntax.CommandSpecs;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Fragments memory, lets active defragmentation move what is left, and then works on those streams. The commands are
 * generated for one key and repeated for many, so that a failure shrinks to a few lines and a number.
 */
public final class DefragScenario {
    private static final int KEYS = 600;

    /** Defragmentation runs in the server's timer, ten times a second. */
    private static final int WAIT_MILLIS = 300;

    /**
     * The last digits of the keys that are deleted, and of those that are kept. Each of the latter gets other commands.
     */
    private static final List<Integer> DELETED = List.of(1, 3, 5, 7, 9);

    private static final List<Integer> KEPT = List.of(0, 2, 4, 6, 8);

    /** Each follows pointers between a stream's parts, which must have been moved with them. */
    private static final List<StepGenerator> USES = List.of(
            DeleteCommands::acknowledge,
            DeleteCommands::deleteWithReferences,
            GroupCommands::deleteConsumer,
            GroupCommands::destroy,
            ClaimCommands::autoclaim);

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
        List<Step.Command> setUp = onOneKey(plan, rng, blank, builder -> {});
        List<Step> steps = new ArrayList<>(repeated(setUp, KEYS, "old" + Step.Repeat.COUNTER));
        steps.add(new Step.Repeat(
                KEYS / 10,
                Step.Command.of(
                        "DEL", DELETED.stream().map(DefragScenario::endingIn).toList())));
        steps.add(new Step.Wait(WAIT_MILLIS));
        // New keys reuse the freed memory, so that a dangling pointer gives wrong data.
        steps.addAll(repeated(setUp, KEYS / 2, "new" + Step.Repeat.COUNTER));
        for (int i = 0; i < KEPT.size(); i++) {
            StepGenerator use = USES.get(i);
            List<Step.Command> all = onOneKey(plan, rng, blank, builder -> {
                use.generate(builder);
                Action.anyNesting(rng).generator().generate(builder);
            });
            steps.addAll(repeated(all.subList(setUp.size(), all.size()), KEYS / 10 - 1, endingIn(KEPT.get(i))));
        }
        return new Script(new Settings(EAGER, Set.of()), blank.protocol(), Repeats.unrolled(steps));
    }

    private static String endingIn(int digit) {
        return "old" + Step.Repeat.COUNTER + digit;
    }

    /** The commands that give a stream each of its parts, and then some more. */
    private static List<Step.Command> onOneKey(Plan plan, Rng rng, Script blank, StepGenerator more) {
        ScriptBuilder builder = new ScriptBuilder(plan, rng, ClientMode.PLAIN, blank);
        Bytes key = builder.key();
        builder.send("XADD", key, TimeArguments.FUTURE, "f", "v");
        if (plan.has(Feature.IDMP)) {
            builder.send("XADD", key, "IDMP", "p", "a", "*", "f", "v");
        }
        builder.send("XGROUP", "CREATE", key, "g", 0);
        builder.send("XREADGROUP", "GROUP", "g", "c", "STREAMS", key, ">");
        builder.selectGroup(Bytes.of("g"));
        more.generate(builder);
        return builder.script()
                .commands()
                .filter(command -> command.keys().equals(List.of(key)))
                .toList();
    }

    private static List<Step> repeated(List<Step.Command> commands, int times, String key) {
        return commands.stream()
                .<Step>map(command -> new Step.Repeat(
                        times, command.withWords(CommandSpecs.mapKeys(command.words(), any -> Bytes.of(key)))))
                .toList();
    }
}

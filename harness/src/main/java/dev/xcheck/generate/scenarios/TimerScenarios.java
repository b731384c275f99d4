package dev.xcheck.generate.scenarios;

import dev.xcheck.generate.builder.ClientMode;
import dev.xcheck.generate.builder.KeyWorkload;
import dev.xcheck.generate.builder.Plan;
import dev.xcheck.generate.builder.Rng;
import dev.xcheck.generate.builder.ScriptBuilder;
import dev.xcheck.generate.builder.TimeArguments;
import dev.xcheck.generate.commands.AddCommands;
import dev.xcheck.generate.commands.ExpiryCommands;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.StreamId;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Short scripts about one of a server's timers. Each sets up state, waits longer than the timer can take, and reads the
 * result.
 */
public final class TimerScenarios {
    private static final int KEYS = 4;
    private static final int READERS = 3;

    private static final int MIN_IDLE_MILLIS = 200;
    private static final int CLAIM_WAIT_MILLIS = 800;
    private static final int TIMEOUT_MILLIS = 600;

    /** One such wait ends before the timeout. Two end well after it, but before a timeout that has restarted. */
    private static final int MOST_OF_TIMEOUT_MILLIS = 400;

    private TimerScenarios() {}

    /** A reader that blocks with CLAIM until records have been idle long enough, by waiting or by XCLAIM IDLE. */
    public static Script claim(Plan plan, Rng rng, Script blank) {
        ScriptBuilder builder = new ScriptBuilder(plan, rng, ClientMode.PLAIN, blank);
        Bytes key = builder.key();
        Bytes group = builder.groupName();
        builder.send("XGROUP", "CREATE", key, group, 0, "MKSTREAM");
        AddCommands.fill(builder, rng.between(1, 3));
        builder.send("XREADGROUP", "GROUP", group, builder.anyConsumer(), "STREAMS", key, ">");
        if (!builder.pending().isEmpty()) {
            boolean aged = plan.allows("XCLAIM") && rng.percent(30);
            List<Bytes> read = Bytes.list("XREADGROUP", "GROUP", group, builder.anyConsumer(), "COUNT", rng.below(3));
            long minIdle = aged ? TimeArguments.HOUR : MIN_IDLE_MILLIS;
            builder.append(new Step.Command(1, Bytes.list(read, "BLOCK", 0, "CLAIM", minIdle, "STREAMS", key, ">")));
            if (aged) {
                StreamId id = builder.pending().firstKey();
                builder.send("XCLAIM", key, group, builder.anyConsumer(), 0, id, "IDLE", 2 * TimeArguments.HOUR);
            }
            builder.append(new Step.Wait(CLAIM_WAIT_MILLIS));
        }
        builder.send("XREADGROUP", "GROUP", group, builder.anyConsumer(), "STREAMS", key, 0);
        return builder.script();
    }

    /**
     * Readers of every kind block on several keys, which change shortly before the timeout. That must not extend it.
     * Each key gets a new entry, and one more random step than the key before.
     */
    public static Script timeout(Plan plan, Rng rng, Script blank) {
        ScriptBuilder builder = new ScriptBuilder(plan, rng, ClientMode.TIMEOUTS, blank);
        List<KeyWorkload> workloads = IntStream.range(0, KEYS)
                .mapToObj(number -> builder.workload().beside(plan, number))
                .toList();
        for (int number = 0; number < KEYS; number++) {
            builder.selectWorkload(workloads.get(number));
            gatherReaders(builder, 1 + number * READERS, TIMEOUT_MILLIS);
        }
        builder.append(new Step.Wait(MOST_OF_TIMEOUT_MILLIS));
        for (int number = 0; number < KEYS; number++) {
            builder.selectWorkload(workloads.get(number));
            AddCommands.fill(builder, 1);
            rng.several(number, () -> Action.anyNesting(rng)).forEach(action -> action.performHere(builder));
        }
        builder.append(new Step.Wait(MOST_OF_TIMEOUT_MILLIS));
        // A step that serves nobody shows who is still waiting.
        builder.append(new Step.Wait(1));
        return builder.script();
    }

    /** Readers of every kind wait on a key that then expires, with no command to find it gone. */
    public static Script lapse(Plan plan, Rng rng, Script blank) {
        ScriptBuilder builder = new ScriptBuilder(plan, rng, ClientMode.TIMEOUTS, blank);
        gatherReaders(builder, 1, 0);
        ExpiryCommands.lapse(builder, MIN_IDLE_MILLIS, TIMEOUT_MILLIS);
        AddCommands.fill(builder, 1);
        return builder.script();
    }

    private static void gatherReaders(ScriptBuilder builder, int firstClient, int timeout) {
        Bytes key = builder.key();
        Bytes group = builder.groupName();
        builder.send("XGROUP", "CREATE", key, group, 0, "MKSTREAM");
        for (int reader = 0; reader < READERS; reader++) {
            boolean inGroup = reader < READERS - 1;
            List<Object> name =
                    inGroup ? List.of("XREADGROUP", "GROUP", group, builder.anyConsumer()) : List.of("XREAD");
            Object id = inGroup ? ">" : builder.rng().percent(50) ? "$" : TimeArguments.FUTURE;
            builder.as(firstClient + reader, same -> builder.send(name, "BLOCK", timeout, "STREAMS", key, id));
        }
    }
}

package dev.xcheck.generate.scenarios;

import dev.xcheck.generate.builder.ClientMode;
import dev.xcheck.generate.builder.Plan;
import dev.xcheck.generate.builder.Rng;
import dev.xcheck.generate.builder.ScriptBuilder;
import dev.xcheck.generate.builder.StepGenerator;
import dev.xcheck.generate.builder.TimeArguments;
import dev.xcheck.generate.commands.MultiExecCommands;
import dev.xcheck.model.profile.Feature;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.StreamId;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Blocked readers whose timeouts run out, and whose CLAIM thresholds are met, while the script waits. Many streams
 * share the waits. Each has its own readers and deadlines, and some change while those are pending.
 */
public final class ReaderDeadlineScenario {
    private static final int STREAMS = 24;
    private static final int WAIT_MILLIS = 350;
    private static final int WAITS = 5;

    /** Each ends within the waits and early enough to be overdue by their end, or never. */
    private static final List<Long> TIMEOUTS = List.of(0L, TimeArguments.HOUR, 200L, 550L, 550L, 900L, 1_250L);

    private static final List<Long> THRESHOLDS = List.of(TimeArguments.HOUR, TimeArguments.HOUR, 200L, 550L, 900L);

    /** Ages that meet a threshold of an hour at once, or only after some waiting. */
    private static final List<Long> AGES = List.of(2 * TimeArguments.HOUR, TimeArguments.HOUR - 600, 100L);

    private static final String GROUP = "g";

    private static final List<StepGenerator> CHANGES = List.of(
            ReaderDeadlineScenario::add,
            ReaderDeadlineScenario::add,
            ReaderDeadlineScenario::deliver,
            ReaderDeadlineScenario::age,
            ReaderDeadlineScenario::age,
            ReaderDeadlineScenario::age,
            builder -> builder.send("XCLAIM", builder.key(), GROUP, "owner", 0, anyId(builder)),
            builder -> builder.send("XACK", builder.key(), GROUP, anyId(builder)),
            builder -> builder.send("XDEL", builder.key(), anyId(builder)));

    private ReaderDeadlineScenario() {}

    public static Script script(Plan plan, Rng rng, Script blank) {
        ScriptBuilder builder = new ScriptBuilder(plan, rng, ClientMode.TIMERS, blank);
        List<Bytes> keys = new ArrayList<>();
        int clients = 0;
        for (int number = 0; number < STREAMS; number++) {
            builder.selectKey(Bytes.of("s" + number));
            builder.send("XGROUP", "CREATE", builder.key(), GROUP, 0, "MKSTREAM");
            IntStream.range(0, rng.pick(List.of(0, 1, 1, 2, 2))).forEach(entry -> deliver(builder));
            if (rng.percent(40)) {
                rng.pick(CHANGES).generate(builder);
            }
            Loads.ofKey(builder, number);
            keys.add(builder.key());
            for (int readers = rng.between(1, 3); readers > 0; readers--) {
                block(builder, ++clients);
            }
        }
        for (int wait = 0; wait < WAITS; wait++) {
            builder.append(new Step.Wait(WAIT_MILLIS));
            for (Bytes key : wait < 2 ? keys : List.<Bytes>of()) {
                builder.selectKey(key);
                if (rng.percent(50)) {
                    rng.pick(CHANGES).generate(builder);
                }
            }
        }
        // A step that serves nobody shows who is still waiting.
        builder.append(new Step.Wait(1));
        return builder.script();
    }

    /** Each reader has a consumer of its own, whose seen-time tells when it last ran. */
    private static void block(ScriptBuilder builder, int client) {
        Rng rng = builder.rng();
        List<Object> inGroup = List.of("XREADGROUP", "GROUP", GROUP, "c" + client, "COUNT", rng.between(1, 2));
        List<Bytes> words;
        if (builder.plan().has(Feature.READ_CLAIM) && rng.percent(60)) {
            long timeout = rng.percent(70) ? 0 : rng.pick(TIMEOUTS);
            words = Bytes.list(inGroup, "BLOCK", timeout, "CLAIM", rng.pick(THRESHOLDS), "STREAMS", builder.key(), ">");
        } else if (rng.percent(65)) {
            words = Bytes.list(inGroup, "BLOCK", rng.pick(TIMEOUTS), "STREAMS", builder.key(), ">");
        } else {
            words = Bytes.list(
                    "XREAD",
                    "BLOCK",
                    rng.pick(TIMEOUTS),
                    "STREAMS",
                    builder.key(),
                    rng.percent(50) ? "$" : TimeArguments.FUTURE);
        }
        builder.as(client, reader -> reader.send(words));
    }

    private static void add(ScriptBuilder builder) {
        builder.send(
                "XADD", builder.key(), new StreamId(builder.stream().lastId().ms() + 1, 0), "f", "v");
    }

    /** In a transaction, so that no blocked reader gets the entry. */
    private static void deliver(ScriptBuilder builder) {
        MultiExecCommands.inOne(builder, queued -> {
            add(builder);
            builder.send("XREADGROUP", "GROUP", GROUP, "owner", "STREAMS", builder.key(), ">");
        });
    }

    private static void age(ScriptBuilder builder) {
        if (builder.plan().allows("XCLAIM")) {
            builder.append(Step.Command.of(
                    "XCLAIM",
                    builder.key(),
                    GROUP,
                    "owner",
                    0,
                    anyId(builder),
                    "IDLE",
                    builder.rng().pick(AGES)));
        }
    }

    private static StreamId anyId(ScriptBuilder builder) {
        return builder.rng()
                .any(builder.stream().entries().keySet())
                .orElse(builder.stream().lastId());
    }
}

package dev.xcheck.generate.scenarios;

import static java.util.stream.Collectors.toSet;

import dev.xcheck.generate.builder.ClientMode;
import dev.xcheck.generate.builder.Plan;
import dev.xcheck.generate.builder.Rng;
import dev.xcheck.generate.builder.ScriptBuilder;
import dev.xcheck.generate.values.NewIds;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.ProducersView;
import dev.xcheck.script.RoundTrip;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The expiry of idempotent IDs. It takes seconds, so many streams share the waits: each has its own producers and
 * deadlines, and has got to its key in its own way. Every wait ends in a look at all of them.
 */
public final class ProducerExpiryScenario {
    private static final int STREAMS = 120;

    /** Another implementation takes far longer to dump. */
    private static final int PORTABLE_STREAMS = 8;

    /** In seconds. Such IDs have expired by the end, and need not be gone. */
    private static final int BETWEEN = 2;

    private static final List<Integer> DURATIONS = List.of(1, 1, 1, BETWEEN, 100);

    /** Producers add before each of the first waits, which puts the deadlines of one stream apart. */
    private static final int ROUNDS = 3;

    private static final int ROUND_MILLIS = 300;

    /** Looks just before the first deadline, between the deadlines, and when the last of a second is overdue. */
    private static final List<Integer> LAST_WAITS = List.of(250, 400, 400, ProducersView.SWEEP_GRACE_MILLIS);

    private ProducerExpiryScenario() {}

    /** The turn picks the way in which the first streams are loaded. */
    public static Script script(Plan plan, Rng rng, Script blank, int turn) {
        boolean replicated = turn % 2 == 0 && plan.can(RoundTrip.REPLICA);
        Set<RoundTrip> finalChecks = Stream.of(RoundTrip.REPLICA, RoundTrip.AOF)
                .filter(way -> way == RoundTrip.REPLICA ? replicated : plan.can(way))
                .collect(toSet());
        ScriptBuilder builder = new ScriptBuilder(
                plan, rng, ClientMode.LIVE, blank.withSettings(blank.settings().withFinalChecks(finalChecks)));
        int streams = plan.portable() ? PORTABLE_STREAMS : STREAMS;
        IntStream.range(0, streams / 4).forEach(number -> create(builder, number));
        List<List<Step>> loads = Loads.ofServer(plan);
        if (!loads.isEmpty()) {
            loads.get(turn % loads.size()).forEach(builder::append);
        }
        for (int number = streams / 4; number < streams; number++) {
            create(builder, number);
            Loads.ofKey(builder, number);
            if (rng.percent(15)) {
                builder.send("MOVE", builder.key(), 1);
            }
        }
        if (turn % 2 == 1) {
            builder.send("SWAPDB", 0, 1);
            builder.send("SELECT", 1);
        }
        for (int round = 1; round < ROUNDS; round++) {
            builder.append(new Step.Wait(ROUND_MILLIS));
            // A replica sweeps in its own time, so it may not know an ID that the primary still does, or the reverse.
            String iid = replicated ? "round" + round : "a";
            some(builder).forEach(key -> add(builder, key, iid));
        }
        LAST_WAITS.forEach(millis -> builder.append(new Step.Wait(millis)));
        builder.append(new Step.Wait(1));
        some(builder).stream()
                .filter(key -> builder.keyspace().streamOrEmpty(key).producers().duration() != BETWEEN)
                .forEach(key -> add(builder, key, "a"));
        return builder.script();
    }

    /** The same on a node of a cluster, whose slot must be empty in the end by its statistics too. */
    public static Script onNode(Plan plan, Rng rng, Script blank, int turn) {
        return MigrationScenario.emptied(script(MigrationScenario.onNode(plan), rng, blank, turn));
    }

    private static void create(ScriptBuilder builder, int number) {
        Rng rng = builder.rng();
        Bytes key = Bytes.of("s" + number);
        builder.selectKey(key);
        builder.send("XADD", key, rng.percent(90) ? "1-0" : NewIds.future(rng), "f", "v");
        builder.send("XCFGSET", key, "IDMP-DURATION", rng.pick(DURATIONS));
        if (rng.percent(15) && builder.plan().allows("XIDMPRECORD")) {
            builder.append(Step.Command.of(
                    "XIDMPRECORD", key, "r", "a", builder.stream().lastId()));
        } else {
            add(builder, key, "a");
            if (rng.percent(50)) {
                add(builder, key, "b");
            }
        }
    }

    private static List<Bytes> some(ScriptBuilder builder) {
        return builder.keyspace().values().keySet().stream()
                .filter(key -> builder.rng().percent(25))
                .toList();
    }

    /** With so few producers, an ID that is used again mostly makes a retry. */
    private static void add(ScriptBuilder builder, Bytes key, String iid) {
        List<String> option = switch (builder.rng().below(4)) {
            case 0 -> List.of("IDMP", "p", iid);
            case 1 -> List.of("IDMPAUTO", "q");
            default -> List.of("IDMPAUTO", "p");
        };
        builder.append(Step.Command.of("XADD", key, option, "*", "f", iid));
    }
}

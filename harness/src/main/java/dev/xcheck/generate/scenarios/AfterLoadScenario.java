package dev.xcheck.generate.scenarios;

import dev.xcheck.generate.builder.ClientMode;
import dev.xcheck.generate.builder.KeyWorkload;
import dev.xcheck.generate.builder.Plan;
import dev.xcheck.generate.builder.Rng;
import dev.xcheck.generate.builder.ScriptBuilder;
import dev.xcheck.generate.builder.StepGenerator;
import dev.xcheck.generate.builder.TimeArguments;
import dev.xcheck.generate.commands.AddCommands;
import dev.xcheck.generate.commands.ClaimCommands;
import dev.xcheck.generate.commands.DeleteCommands;
import dev.xcheck.generate.commands.GroupCommands;
import dev.xcheck.generate.commands.ReadCommands;
import dev.xcheck.generate.commands.TrimCommands;
import dev.xcheck.model.profile.Feature;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.GroupView;
import dev.xcheck.model.state.StreamId;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Puts a stream's records and idempotent IDs out of their natural order, loads it, and asks everything that depends on
 * an index or an order which the load had to rebuild. No dump shows those.
 */
public final class AfterLoadScenario {
    private static final int STREAMS = 3;
    private static final int ENTRIES = 6;
    private static final int IDEMPOTENT_IDS = 3;

    private static final List<StepGenerator> WEAR = List.of(
            DeleteCommands::delete,
            DeleteCommands::acknowledge,
            DeleteCommands::acknowledge,
            ClaimCommands::release,
            GroupCommands::move);

    /** Each removes or moves something, which a wrong index makes the wrong thing. */
    private static final List<StepGenerator> CHANGES = List.of(
            ClaimCommands::autoclaim,
            DeleteCommands::acknowledge,
            DeleteCommands::acknowledgeAndDelete,
            DeleteCommands::deleteWithReferences,
            GroupCommands::deleteConsumer,
            GroupCommands::destroy,
            ReadCommands::readNew,
            TrimCommands::trim,
            AddCommands::add);

    private AfterLoadScenario() {}

    /** The turn picks the way of loading. */
    public static Script script(Plan plan, Rng rng, Script blank, int turn) {
        ScriptBuilder builder = new ScriptBuilder(plan, rng, ClientMode.PLAIN, blank);
        List<KeyWorkload> workloads = IntStream.range(0, STREAMS)
                .mapToObj(number -> builder.workload().beside(plan, number))
                .toList();
        for (KeyWorkload workload : workloads) {
            builder.selectWorkload(workload);
            prepare(builder);
        }
        List<List<Step>> loads = Loads.ofServer(plan);
        boolean keyByKey = turn % 2 == 0 || loads.isEmpty();
        if (!keyByKey) {
            loads.get(turn / 2 % loads.size()).forEach(builder::append);
        }
        for (int number = 0; number < STREAMS; number++) {
            builder.selectWorkload(workloads.get(number));
            Loads.ofKey(builder, keyByKey ? 2 + (turn / 2 + number) % 2 : 0);
            ask(builder);
        }
        return builder.script();
    }

    private static void prepare(ScriptBuilder builder) {
        Rng rng = builder.rng();
        if (builder.plan().has(Feature.IDMP) && rng.percent(50)) {
            builder.send("XADD", builder.key(), TimeArguments.FUTURE, "f", "v");
            builder.send("XCFGSET", builder.key(), "IDMP-MAXSIZE", IDEMPOTENT_IDS);
            rng.several(2 * IDEMPOTENT_IDS, () -> rng.below(3 * IDEMPOTENT_IDS)).forEach(iid -> addOnce(builder, iid));
        }
        AddCommands.fill(builder, ENTRIES - builder.stream().length());
        for (int groups = rng.between(1, 3); groups > 0; groups--) {
            GroupCommands.createAnother(builder);
            GroupCommands.readAll(builder, builder.groupName());
            List<StreamId> ids = new ArrayList<>(builder.pending().keySet());
            rng.shuffle(ids);
            for (int age = 0; age < ids.size() - 2; age++) {
                builder.send(
                        "XCLAIM",
                        builder.key(),
                        builder.groupName(),
                        builder.anyConsumer(),
                        0,
                        ids.get(age),
                        "TIME",
                        100 - age);
            }
            rng.several(2, () -> rng.pick(WEAR)).forEach(change -> change.generate(builder));
        }
    }

    private static void ask(ScriptBuilder builder) {
        Rng rng = builder.rng();
        Bytes key = builder.key();
        builder.send("XREVRANGE", key, "+", "-");
        for (GroupView group : List.copyOf(builder.stream().groups().values())) {
            builder.send("XPENDING", key, group.name());
            for (Bytes consumer : List.copyOf(group.consumers().keySet())) {
                builder.send("XPENDING", key, group.name(), "IDLE", TimeArguments.HOUR, "-", "+", ENTRIES, consumer);
            }
            if (builder.plan().has(Feature.READ_CLAIM)) {
                builder.send(
                        "XREADGROUP",
                        "GROUP",
                        group.name(),
                        builder.anyConsumer(),
                        "COUNT",
                        rng.between(2, ENTRIES),
                        "CLAIM",
                        rng.below(2) * TimeArguments.HOUR,
                        "STREAMS",
                        key,
                        ">");
            }
        }
        if (builder.stream().producers().added() > 0) {
            // Each new ID pushes out the oldest, which a retry then shows.
            IntStream.range(0, 3 * IDEMPOTENT_IDS).forEach(iid -> addOnce(builder, iid));
        }
        rng.several(2, () -> rng.pick(CHANGES)).forEach(change -> change.generate(builder));
        ReferenceQueryScenario.whole(builder);
    }

    private static void addOnce(ScriptBuilder builder, int iid) {
        builder.send(
                "XADD",
                builder.key(),
                "IDMP",
                builder.rng().pick(builder.names().producers()),
                iid,
                "*",
                "f",
                "v");
    }
}

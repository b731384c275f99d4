package dev.xcheck.generate.commands;

import dev.xcheck.generate.builder.CommandBuilder;
import dev.xcheck.generate.builder.NumberArguments;
import dev.xcheck.generate.builder.Rng;
import dev.xcheck.generate.builder.ScriptBuilder;
import dev.xcheck.generate.builder.StepGenerator;
import dev.xcheck.generate.builder.SwarmFeature;
import dev.xcheck.generate.builder.TimeArguments;
import dev.xcheck.generate.values.ExistingIds;
import dev.xcheck.model.state.StreamId;
import java.util.List;

/** XCLAIM, XAUTOCLAIM and XNACK. */
public final class ClaimCommands {
    private static final List<StepGenerator> IDLE_TESTS =
            List.of(ClaimCommands::claim, ClaimCommands::autoclaim, QueryCommands::pendingIfIdle, ReadCommands::claim);

    private ClaimCommands() {}

    public static void claim(ScriptBuilder builder) {
        Rng rng = builder.rng();
        boolean force = rng.shows(SwarmFeature.FORCE);
        boolean ageing = rng.shows(SwarmFeature.AGEING);
        long minIdle = builder.times().threshold(builder);
        start(builder, "XCLAIM", minIdle, ExistingIds.list(builder, force ? ExistingIds::any : ExistingIds::pending))
                .option(ageing && rng.percent(70), "IDLE", () -> builder.times().age(rng))
                .option(ageing && rng.percent(40), "TIME", () -> TimeArguments.date(rng))
                .option(rng.shows(SwarmFeature.RETRYCOUNT), "RETRYCOUNT", () -> retryCount(rng))
                .flag(force, "FORCE")
                .flag(rng.shows(SwarmFeature.JUSTID), "JUSTID")
                .option(
                        rng.shows(SwarmFeature.LASTID),
                        "LASTID",
                        () -> rng.percent(40) ? ExistingIds.unread(builder) : ExistingIds.spelled(builder))
                .send();
    }

    public static void autoclaim(ScriptBuilder builder) {
        Rng rng = builder.rng();
        Object cursor = rng.percent(35) ? "0" : ExistingIds.bound(rng, ExistingIds.pending(builder), "-");
        start(builder, "XAUTOCLAIM", builder.times().threshold(builder), cursor)
                .option(
                        rng.percent(65),
                        "COUNT",
                        () -> NumberArguments.count(rng, builder.pending().size()))
                .flag(rng.shows(SwarmFeature.JUSTID), "JUSTID")
                .send();
    }

    /** Moves the group on by LASTID. */
    public static void advance(ScriptBuilder builder) {
        Precondition.UNREAD.meet(builder);
        start(builder, "XCLAIM", 0, ExistingIds.pending(builder))
                .option("LASTID", ExistingIds.unread(builder))
                .send();
    }

    /** Creates pending records with FORCE, without a read. */
    public static void force(ScriptBuilder builder) {
        start(builder, "XCLAIM", 0, ExistingIds.list(builder, ExistingIds::any))
                .option("FORCE")
                .flag(builder.rng().shows(SwarmFeature.JUSTID), "JUSTID")
                .send();
    }

    /** Deletes a pending entry, and then claims its dangling record. */
    public static void sweep(ScriptBuilder builder) {
        StreamId id = ExistingIds.pending(builder);
        builder.command("XDEL", builder.key(), id).send();
        String name = builder.rng().pick(List.of("XCLAIM", "XAUTOCLAIM"));
        start(builder, name, builder.times().threshold(builder), id)
                .flag(builder.rng().shows(SwarmFeature.JUSTID), "JUSTID")
                .send();
    }

    public static void release(ScriptBuilder builder) {
        Rng rng = builder.rng();
        boolean force = rng.shows(SwarmFeature.FORCE);
        builder.onGroup("XNACK", rng.pick(List.of("SILENT", "SILENT", "FAIL", "FAIL", "FATAL")))
                .option(
                        true,
                        "IDS",
                        () -> ExistingIds.counted(builder, force ? ExistingIds::any : ExistingIds::pending))
                .option(rng.shows(SwarmFeature.RETRYCOUNT), "RETRYCOUNT", () -> retryCount(rng))
                .flag(force, "FORCE")
                .send();
    }

    /** Ages some records and tests them in one transaction, where the clock stands still. */
    public static void atThreshold(ScriptBuilder builder) {
        Rng rng = builder.rng();
        MultiExecCommands.inOne(
                builder,
                queued -> builder.times().exactly(builder, exact -> {
                    start(builder, "XCLAIM", 0, rng.several(3, () -> ExistingIds.pending(builder)))
                            .option("IDLE", builder.times().age(rng))
                            .send();
                    rng.several(2, () -> rng.pick(IDLE_TESTS)).forEach(test -> test.generate(builder));
                }));
    }

    private static CommandBuilder start(ScriptBuilder builder, String command, long minIdle, Object ids) {
        return builder.onGroup(command, builder.anyConsumer(), minIdle, ids);
    }

    private static long retryCount(Rng rng) {
        return switch (rng.below(6)) {
            case 0 -> rng.pick(NumberArguments.EDGES);
            case 1 -> Long.MAX_VALUE - rng.below(3) / 2;
            default -> rng.between(0, 5);
        };
    }
}

package dev.xcheck.generate.scenarios;

import dev.xcheck.generate.builder.CommandBuilder;
import dev.xcheck.generate.builder.Rng;
import dev.xcheck.generate.builder.ScriptBuilder;
import dev.xcheck.generate.builder.StepGenerator;
import dev.xcheck.generate.builder.TimeArguments;
import dev.xcheck.generate.commands.GroupCommands;
import dev.xcheck.generate.commands.MultiExecCommands;
import dev.xcheck.generate.commands.QueryCommands;
import dev.xcheck.generate.commands.ReadCommands;
import dev.xcheck.generate.values.NewIds;
import java.util.List;

/** Streams and PELs that are longer than the default limits of the commands that read them. */
public final class LongListScenario {
    /** Around 10 and 20: XINFO's default COUNT is 10, and XAUTOCLAIM scans 10 records for each of its COUNT. */
    private static final List<Integer> LENGTHS = List.of(10, 11, 11, 12, 20, 21, 22);

    /** Past the defaults that are counted in hundreds, and the counts that fit in one byte. */
    private static final List<Integer> FLOODS = List.of(35, 101, 105, 128, 130, 130, 205);

    private static final List<StepGenerator> SCANS = List.of(
            LongListScenario::claimFew,
            LongListScenario::claimFew,
            LongListScenario::claimAll,
            QueryCommands::streamInfo,
            QueryCommands::pending,
            ReadCommands::readHistory);

    private LongListScenario() {}

    /** Makes a long pending list, and goes through it. */
    static void scan(ScriptBuilder builder) {
        add(builder, builder.rng().pick(LENGTHS) - builder.pending().size() - builder.unread());
        GroupCommands.readAll(builder, builder.groupName());
        builder.rng().several(2, () -> builder.rng().pick(SCANS)).forEach(scan -> scan.generate(builder));
    }

    /** Makes a long stream, and mostly works on all of it before other steps wear it down. */
    public static void flood(ScriptBuilder builder) {
        Rng rng = builder.rng();
        add(builder, rng.pick(FLOODS));
        NodeSizeScenario.probeCounts(builder);
        if (rng.percent(40)) {
            builder.onGroup(List.of("XGROUP", "CREATE"), 0).send();
            GroupCommands.readAll(builder, builder.groupName());
            claimAll(builder);
        }
        if (rng.percent(65)) {
            CommandBuilder trim = builder.command("XTRIM", builder.key())
                    .option("MAXLEN", rng.percent(80) ? "~" : "=", rng.below(3))
                    .option(rng.percent(20), "LIMIT", () -> 0);
            (rng.percent(30) ? trim.policy() : trim).send();
        }
    }

    /** In a transaction, so that the state is dumped only once. */
    static void add(ScriptBuilder builder, int entries) {
        MultiExecCommands.inOne(builder, inside -> {
            for (int left = entries; left > 0; left--) {
                builder.send("XADD", builder.key(), NewIds.next(builder), "f", left);
            }
        });
    }

    private static void claimFew(ScriptBuilder builder) {
        autoclaim(builder, TimeArguments.HOUR)
                .option("COUNT", builder.rng().between(1, 2))
                .send();
    }

    private static void claimAll(ScriptBuilder builder) {
        autoclaim(builder, 0).flag(builder.rng().percent(50), "JUSTID").send();
    }

    private static CommandBuilder autoclaim(ScriptBuilder builder, long minIdle) {
        return builder.onGroup("XAUTOCLAIM", builder.anyConsumer(), minIdle, 0);
    }
}

package dev.xcheck.generate.scenarios;

import dev.xcheck.generate.builder.Rng;
import dev.xcheck.generate.builder.ScriptBuilder;
import dev.xcheck.generate.builder.StepGenerator;
import dev.xcheck.generate.commands.AddCommands;
import dev.xcheck.generate.commands.GroupCommands;
import dev.xcheck.generate.commands.KeyspaceCommands;
import dev.xcheck.generate.commands.MultiExecCommands;
import dev.xcheck.generate.commands.QueryCommands;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.Databases;
import java.util.List;

/**
 * Takes a stream to another database, or frees it in one of the ways that commands on other types and settings bring.
 */
final class DatabaseScenario {
    /** Servers free a value lazily only if it has more than 64 parts, such as pending records. */
    private static final int LAZY_ENTRIES = 70;

    private static final List<Object> BAD_NUMBERS = List.of(-1, 1L << 30, 1L << 31, "x");

    private static final List<StepGenerator> MOVES = List.of(
            builder -> builder.send("MOVE", builder.key(), number(builder)),
            builder -> builder.send("SWAPDB", number(builder), number(builder)),
            builder -> builder.command(
                            "COPY", builder.key(), builder.rng().percent(80) ? builder.key() : builder.anyKey())
                    .option("DB", number(builder))
                    .flag(builder.rng().percent(60), "REPLACE")
                    .send(),
            DatabaseScenario::writeElsewhere);

    private static final List<StepGenerator> FREES = List.of(
            builder -> builder.command("UNLINK", builder.key()).send(),
            builder ->
                    builder.send("SUNIONSTORE", builder.key(), builder.names().spareKey()),
            DatabaseScenario::flush,
            DatabaseScenario::storeString,
            KeyspaceCommands::delete);

    private DatabaseScenario() {}

    static void any(ScriptBuilder builder) {
        Rng rng = builder.rng();
        boolean frees = rng.percent(40);
        if (frees && rng.percent(15)) {
            LongListScenario.add(builder, LAZY_ENTRIES);
            builder.onGroup(List.of("XGROUP", "CREATE"), 0).send();
            GroupCommands.readAll(builder, builder.groupName());
        }
        if (builder.clientMode().hasSeveralClients()) {
            builder.as(BlockedReaderScenario.anyReader(builder), DatabaseScenario::select);
            BlockedReaderScenario.gather(builder);
        }
        StepGenerator chosen = rng.pick(frees ? FREES : MOVES);
        switch (rng.below(5)) {
            case 0 -> MultiExecCommands.watched(builder, chosen);
            case 1 -> MultiExecCommands.inOne(builder, chosen);
            default -> chosen.generate(builder);
        }
        if (!builder.holdsStream() && rng.percent(70)) {
            select(builder);
        }
        if (!frees && rng.percent(50)) {
            QueryCommands.everything(builder);
        }
    }

    private static void flush(ScriptBuilder builder) {
        Rng rng = builder.rng();
        Object mode = rng.pick(List.of(List.of(), "ASYNC", "SYNC"));
        if (rng.percent(80)) {
            builder.command("FLUSHDB", mode).flag(rng.percent(15), "SYNC").send();
        } else {
            builder.command("FLUSHALL", mode).send();
        }
    }

    private static void select(ScriptBuilder builder) {
        builder.send("SELECT", number(builder));
    }

    /** A key of the same name in another database must not be taken for this one. */
    private static void writeElsewhere(ScriptBuilder builder) {
        select(builder);
        AddCommands.add(builder);
    }

    private static void storeString(ScriptBuilder builder) {
        Bytes source = builder.names().spareKey();
        if (builder.rng().percent(70)) {
            builder.send("SET", source, "v");
        }
        builder.send("BITOP", "OR", builder.key(), builder.rng().percent(85) ? source : builder.key());
    }

    private static Object number(ScriptBuilder builder) {
        Rng rng = builder.rng();
        return rng.percent(3) ? rng.pick(BAD_NUMBERS) : rng.percent(1) ? Databases.COUNT - 1 : rng.below(2);
    }
}

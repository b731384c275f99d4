package dev.xcheck.generate.commands;

import dev.xcheck.generate.builder.CommandBuilder;
import dev.xcheck.generate.builder.NumberArguments;
import dev.xcheck.generate.builder.Rng;
import dev.xcheck.generate.builder.ScriptBuilder;
import dev.xcheck.generate.builder.SwarmFeature;
import dev.xcheck.generate.builder.TimeArguments;
import dev.xcheck.generate.values.ExistingIds;
import dev.xcheck.model.profile.Feature;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.StreamId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** XREAD and XREADGROUP. */
public final class ReadCommands {
    private ReadCommands() {}

    public static void read(ScriptBuilder builder) {
        read(builder, skipsBlock(builder));
    }

    public static void read(ScriptBuilder builder, boolean blocking) {
        send(builder, builder.command("XREAD"), blocking, builder.stream().length(), () -> switch (builder.rng()
                .below(6)) {
            case 0 -> "$";
            case 1 -> "+";
            case 2 -> blocking ? "$" : "0";
            default -> blocking && builder.rng().percent(70) ? builder.stream().lastId() : ExistingIds.spelled(builder);
        });
    }

    public static void readNew(ScriptBuilder builder) {
        readNew(builder, skipsBlock(builder));
    }

    public static void readNew(ScriptBuilder builder, boolean blocking) {
        CommandBuilder read = inGroup(builder, blocking, builder.rng().shows(SwarmFeature.CLAIMING_READ));
        send(
                builder,
                read,
                blocking,
                builder.unread(),
                () -> builder.rng().percent(97) ? ">" : ExistingIds.spelled(builder));
    }

    /** Moves the group on, and leaves no record. */
    public static void readUnacknowledged(ScriptBuilder builder) {
        Precondition.UNREAD.meet(builder);
        send(builder, inGroup(builder, false, false).option("NOACK"), false, builder.unread(), () -> ">");
    }

    public static void claim(ScriptBuilder builder) {
        boolean blocking = skipsBlock(builder);
        int available = builder.pending().size() + builder.unread();
        send(builder, inGroup(builder, blocking, true), blocking, available, () -> ">");
    }

    public static void readHistory(ScriptBuilder builder) {
        boolean blocking = skipsBlock(builder)
                || (builder.clientMode().hasSeveralClients() && builder.rng().percent(50));
        CommandBuilder read = inGroup(builder, blocking, builder.rng().shows(SwarmFeature.CLAIMING_READ));
        send(builder, read, blocking, builder.pending().size(), () -> switch (builder.rng()
                .below(10)) {
            case 0, 1, 2, 3, 4 -> "0";
            case 5 -> builder.rng().pick(List.of(">", ">", "$", "+", StreamId.MAX));
            default -> ExistingIds.spell(builder.rng(), ExistingIds.pending(builder));
        });
    }

    /** A read with BLOCK inside a transaction, where it must not block. */
    private static boolean skipsBlock(ScriptBuilder builder) {
        return builder.inTransaction() && builder.rng().percent(50);
    }

    private static CommandBuilder inGroup(ScriptBuilder builder, boolean blocking, boolean claiming) {
        return builder.command("XREADGROUP")
                .option(true, "GROUP", () -> List.of(builder.groupName(), builder.anyConsumer()))
                .option(
                        claiming && builder.plan().has(Feature.READ_CLAIM),
                        "CLAIM",
                        () -> blocking && !builder.inTransaction()
                                ? TimeArguments.distantThreshold(builder.rng())
                                : builder.times().threshold(builder))
                .flag(builder.rng().shows(SwarmFeature.NOACK), "NOACK");
    }

    private static void send(
            ScriptBuilder builder, CommandBuilder command, boolean blocking, int available, Supplier<Object> id) {
        Rng rng = builder.rng();
        Bytes key = builder.key();
        Bytes group = builder.groupName();
        List<Bytes> keys = new ArrayList<>(List.of(key));
        List<Object> ids = new ArrayList<>(List.of(id.get()));
        int others =
                rng.shows(SwarmFeature.SEVERAL_STREAMS) ? rng.percent(6) ? rng.between(7, 9) : rng.between(1, 2) : 0;
        for (int i = 0; i < others; i++) {
            builder.pickKey();
            keys.add(builder.key());
            ids.add(id.get());
        }
        builder.selectKey(key);
        builder.selectGroup(group);
        command.option(rng.shows(SwarmFeature.READ_COUNT), "COUNT", () -> NumberArguments.count(rng, available));
        if (builder.plan().has(Feature.READ_LIMITS)) {
            int percent = others > 0 ? 50 : 15;
            command.option(
                            rng.percent(percent),
                            "MAXCOUNT",
                            () -> NumberArguments.count(rng, available * rng.between(1, keys.size())))
                    .option(
                            rng.percent(percent),
                            "MAXSIZE",
                            () -> NumberArguments.orEdge(rng, rng.between(1, 1 << rng.between(1, 10))));
        }
        command.option(blocking, "BLOCK", () -> TimeArguments.timeout(builder))
                .tail("STREAMS", keys, ids)
                .send();
    }
}

package dev.xcheck.generate.commands;

import dev.xcheck.generate.builder.CommandBuilder;
import dev.xcheck.generate.builder.NumberArguments;
import dev.xcheck.generate.builder.Rng;
import dev.xcheck.generate.builder.ScriptBuilder;
import dev.xcheck.generate.builder.StepGenerator;
import dev.xcheck.generate.values.ExistingIds;
import java.util.List;

/** Read-only commands. */
public final class QueryCommands {
    private QueryCommands() {}

    public static StepGenerator bare(String... name) {
        return builder -> builder.command(List.of(name)).send();
    }

    public static StepGenerator ofKey(String... name) {
        return builder -> builder.command(List.of(name), builder.key()).send();
    }

    /** Reads the selected key in each way, which must neither change it nor tell anyone that it has. */
    public static void everything(ScriptBuilder builder) {
        builder.send("XLEN", builder.key());
        builder.send("XRANGE", builder.key(), "-", "+");
        builder.send("XREVRANGE", builder.key(), "+", "-");
        builder.send("XREAD", "STREAMS", builder.key(), 0);
        builder.send("XPENDING", builder.key(), builder.groupName());
    }

    public static void range(ScriptBuilder builder) {
        sendWithCount(builder, builder.command("XRANGE", builder.key(), ExistingIds.range(builder, ExistingIds::any)));
    }

    public static void reverseRange(ScriptBuilder builder) {
        List<Object> ends = ExistingIds.range(builder, ExistingIds::any);
        sendWithCount(builder, builder.command("XREVRANGE", builder.key(), ends.get(1), ends.get(0)));
    }

    public static void pending(ScriptBuilder builder) {
        switch (builder.rng().below(4)) {
            case 0 -> builder.onGroup("XPENDING").send();
            case 1 -> pendingInRange(builder, List.of());
            default -> pendingIfIdle(builder);
        }
    }

    static void pendingIfIdle(ScriptBuilder builder) {
        long threshold = builder.times().threshold(builder);
        pendingInRange(builder, threshold == 0 && builder.rng().percent(70) ? List.of() : List.of("IDLE", threshold));
    }

    public static void streamInfo(ScriptBuilder builder) {
        if (builder.rng().percent(50)) {
            builder.command("XINFO", "STREAM", builder.key()).send();
        } else {
            sendWithCount(builder, builder.command("XINFO", "STREAM", builder.key(), "FULL"));
        }
    }

    public static void consumersInfo(ScriptBuilder builder) {
        builder.onGroup(List.of("XINFO", "CONSUMERS")).send();
    }

    private static void pendingInRange(ScriptBuilder builder, List<Object> idle) {
        Rng rng = builder.rng();
        List<Object> range = ExistingIds.range(builder, ExistingIds::pending);
        long count = NumberArguments.count(rng, builder.pending().size());
        builder.onGroup("XPENDING", idle, range, count, rng.percent(40) ? builder.anyConsumer() : List.of())
                .send();
    }

    private static void sendWithCount(ScriptBuilder builder, CommandBuilder command) {
        Rng rng = builder.rng();
        command.option(
                        rng.percent(55),
                        "COUNT",
                        () -> NumberArguments.count(rng, builder.stream().length()))
                .send();
    }
}

package dev.xcheck.generate;

import java.util.List;

/** Commands that only look. */
final class QueryCommands {
    private QueryCommands() {}

    static StepGenerator bare(String... name) {
        return builder -> builder.command(List.of(name)).send();
    }

    static StepGenerator ofKey(String... name) {
        return builder -> builder.command(List.of(name), builder.key()).send();
    }

    static void range(ScriptBuilder builder) {
        sendWithCount(builder, builder.command("XRANGE", builder.key(), ExistingIds.range(builder, ExistingIds::any)));
    }

    static void reverseRange(ScriptBuilder builder) {
        List<Object> ends = ExistingIds.range(builder, ExistingIds::any);
        sendWithCount(builder, builder.command("XREVRANGE", builder.key(), ends.get(1), ends.get(0)));
    }

    static void pending(ScriptBuilder builder) {
        switch (builder.rng().below(4)) {
            case 0 ->
                builder.command("XPENDING", builder.key(), builder.groupName()).send();
            case 1 -> pendingInRange(builder, List.of());
            default -> pendingIfIdle(builder);
        }
    }

    static void pendingIfIdle(ScriptBuilder builder) {
        long threshold = builder.times().threshold(builder);
        pendingInRange(builder, threshold == 0 && builder.rng().percent(70) ? List.of() : List.of("IDLE", threshold));
    }

    static void streamInfo(ScriptBuilder builder) {
        if (builder.rng().percent(50)) {
            builder.command("XINFO", "STREAM", builder.key()).send();
        } else {
            sendWithCount(builder, builder.command("XINFO", "STREAM", builder.key(), "FULL"));
        }
    }

    static void consumersInfo(ScriptBuilder builder) {
        builder.command("XINFO", "CONSUMERS", builder.key(), builder.groupName())
                .send();
    }

    private static void pendingInRange(ScriptBuilder builder, List<Object> idle) {
        Rng rng = builder.rng();
        builder.command(
                        "XPENDING",
                        builder.key(),
                        builder.groupName(),
                        idle,
                        ExistingIds.range(builder, ExistingIds::pending))
                .tail(
                        NumberArguments.count(rng, builder.pending().size()),
                        rng.percent(40) ? builder.anyConsumer() : List.of())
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

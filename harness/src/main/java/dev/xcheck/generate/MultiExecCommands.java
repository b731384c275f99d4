package dev.xcheck.generate;

import dev.xcheck.model.reply.Bytes;
import java.util.List;

/** Transactions: commands that run as one unit, or are abandoned as one. */
final class MultiExecCommands {
    private MultiExecCommands() {}

    /** A few actions in a transaction, which may be watched, discarded or refused. */
    static void transaction(ScriptBuilder builder) {
        Rng rng = builder.rng();
        if (rng.percent(40)) {
            watch(builder);
        }
        inOne(builder, queued -> {
            for (int left = rng.between(1, 3); left > 0; left--) {
                Action.anyNesting(rng).perform(builder);
            }
            if (rng.percent(20)) {
                builder.send(rng.pick(List.of(
                        Bytes.list("DISCARD"),
                        Bytes.list("DISCARD"),
                        Bytes.list("MULTI"),
                        Bytes.list("UNWATCH"),
                        Bytes.list("EXEC", "x"),
                        Bytes.list("XLEN"),
                        CommandBuilder.words("WATCH", builder.key()))));
            }
        });
    }

    /** Shows whether what the move does counts as a change of the key. */
    static void watched(ScriptBuilder builder, StepGenerator generator) {
        builder.send(CommandBuilder.words("WATCH", builder.key()));
        generator.generate(builder);
        inOne(builder, nothing -> {});
    }

    /** Queues what the move sends. Where the plan has no transactions, the steps go bare. */
    static void inOne(ScriptBuilder builder, StepGenerator generator) {
        if (builder.plan().allows("EXEC")) {
            builder.send(Bytes.list("MULTI"));
        }
        generator.generate(builder);
        if (builder.inTransaction()) {
            builder.send(Bytes.list("EXEC"));
        }
    }

    /** Watches a key, then does one thing that may or may not count as changing it. */
    private static void watch(ScriptBuilder builder) {
        Rng rng = builder.rng();
        Precondition.PENDING.meet(builder);
        builder.command("WATCH", builder.key()).send();
        builder.as(
                builder.clientMode().hasSeveralClients() ? BlockedReaderScenario.anyReader(builder) : 0,
                Action.anyNesting(rng)::performHere);
        if (rng.percent(10)) {
            builder.send(Bytes.list("UNWATCH"));
        }
    }
}

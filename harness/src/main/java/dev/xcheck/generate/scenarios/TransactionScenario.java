package dev.xcheck.generate.scenarios;

import dev.xcheck.generate.builder.Rng;
import dev.xcheck.generate.builder.ScriptBuilder;
import dev.xcheck.generate.commands.MultiExecCommands;
import dev.xcheck.generate.commands.Precondition;
import dev.xcheck.model.reply.Bytes;
import java.util.List;

/** A few actions in a transaction, which may be watched, discarded or refused. */
final class TransactionScenario {

    private TransactionScenario() {}

    static void transaction(ScriptBuilder builder) {
        Rng rng = builder.rng();
        if (rng.percent(40)) {
            watch(builder);
        }
        MultiExecCommands.inOne(builder, queued -> {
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
                        Bytes.list("WATCH", builder.key()))));
            }
        });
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
            builder.send("UNWATCH");
        }
    }
}

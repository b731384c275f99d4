package dev.xcheck.generate.scenarios;

import dev.xcheck.generate.builder.Rng;
import dev.xcheck.generate.builder.ScriptBuilder;
import dev.xcheck.generate.builder.StepGenerator;
import dev.xcheck.generate.commands.AddCommands;
import dev.xcheck.generate.commands.ClaimCommands;
import dev.xcheck.generate.commands.DeleteCommands;
import dev.xcheck.generate.commands.GroupCommands;
import dev.xcheck.generate.commands.KeyspaceCommands;
import dev.xcheck.generate.commands.ReadCommands;
import dev.xcheck.generate.commands.TrimCommands;
import java.util.List;

/** Readers that block, on connections of their own, while client 0 goes on changing their keys. */
public final class BlockedReaderScenario {
    private static final List<Integer> READERS = List.of(1, 2, 3);

    /** Everything that can happen to a key or a client while the client is blocked on the key. */
    private static final List<StepGenerator> DISTURBANCES = List.of(
            AddCommands::add,
            AddCommands::add,
            AddCommands::setLastId,
            TrimCommands::trim,
            DeleteCommands::delete,
            GroupCommands::move,
            GroupCommands::move,
            GroupCommands::destroy,
            GroupCommands::destroy,
            GroupCommands::deleteConsumer,
            ClaimCommands::release,
            KeyspaceCommands::delete,
            KeyspaceCommands::rename,
            KeyspaceCommands::exchange,
            KeyspaceCommands::overwrite,
            TransactionScenario::transaction,
            BlockedReaderScenario::unblock,
            BlockedReaderScenario::unblock);

    private BlockedReaderScenario() {}

    static void read(ScriptBuilder builder) {
        builder.as(anyReader(builder), reader -> ReadCommands.read(builder, true));
    }

    /** A reader that is served at once mostly comes back for more, and then has to wait. */
    static void readGroup(ScriptBuilder builder) {
        int reader = anyReader(builder);
        for (int tries = builder.rng().between(1, 3); tries > 0; tries--) {
            builder.as(reader, same -> ReadCommands.readNew(builder, true));
            if (builder.isBlocked(reader)) {
                return;
            }
        }
    }

    /** Blocks one or two readers on the key. */
    public static void gather(ScriptBuilder builder) {
        for (int readers = builder.rng().between(1, 2); readers > 0; readers--) {
            if (builder.rng().percent(45)) {
                read(builder);
            } else {
                readGroup(builder);
            }
        }
    }

    /** Blocks readers on the key, changes it, and mostly adds an entry, which shows who is still blocked. */
    static void disturb(ScriptBuilder builder) {
        Rng rng = builder.rng();
        gather(builder);
        rng.pick(DISTURBANCES).generate(builder);
        if (rng.percent(60) && READERS.stream().anyMatch(builder::isBlocked)) {
            AddCommands.add(builder);
        }
    }

    static void unblock(ScriptBuilder builder) {
        Rng rng = builder.rng();
        List<Integer> blocked = READERS.stream().filter(builder::isBlocked).toList();
        builder.command("CLIENT", "UNBLOCK", rng.pick(blocked.isEmpty() || rng.percent(15) ? READERS : blocked))
                .tail(rng.pick(List.of(List.of(), "TIMEOUT", "ERROR")))
                .send();
    }

    /** A client that is not blocked, if there is one. A blocked one is released before it sends. */
    static int anyReader(ScriptBuilder builder) {
        return READERS.stream()
                .filter(reader -> !builder.isBlocked(reader))
                .findFirst()
                .orElseGet(() -> builder.rng().pick(READERS));
    }
}

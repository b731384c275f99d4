package dev.xcheck.generate.commands;

import dev.xcheck.generate.builder.CommandBuilder;
import dev.xcheck.generate.builder.ScriptBuilder;
import dev.xcheck.generate.values.ExistingIds;
import dev.xcheck.model.profile.Feature;
import dev.xcheck.model.state.StreamId;
import java.util.function.Function;

/** Commands that take a list of IDs to delete or acknowledge. */
public final class DeleteCommands {
    private DeleteCommands() {}

    public static void delete(ScriptBuilder builder) {
        builder.command("XDEL", builder.key(), ExistingIds.list(builder, ExistingIds::any))
                .send();
    }

    public static void acknowledge(ScriptBuilder builder) {
        builder.onGroup("XACK", ExistingIds.list(builder, ExistingIds::pending)).send();
    }

    public static void deleteByPolicy(ScriptBuilder builder) {
        sendWithIds(builder, builder.command("XDELEX", builder.key()), ExistingIds::any);
    }

    public static void acknowledgeAndDelete(ScriptBuilder builder) {
        sendWithIds(builder, builder.onGroup("XACKDEL"), ExistingIds::pending);
    }

    /** Deletes a pending entry with its records, by name or by a trim. */
    public static void deleteWithReferences(ScriptBuilder builder) {
        if (!builder.plan().has(Feature.DELETE_POLICIES)) {
            return;
        }
        StreamId id = ExistingIds.pending(builder);
        if (builder.rng().percent(50) || !builder.plan().has(Feature.TRIM_POLICIES)) {
            builder.command("XDELEX", builder.key(), "DELREF", "IDS", 1, id).send();
        } else {
            builder.command("XTRIM", builder.key(), "MINID", id.next().orElse(id), "DELREF")
                    .send();
        }
    }

    private static void sendWithIds(
            ScriptBuilder builder, CommandBuilder command, Function<ScriptBuilder, StreamId> kind) {
        command.policy()
                .option(true, "IDS", () -> ExistingIds.counted(builder, kind))
                .send();
    }
}

package dev.xcheck.generate.scenarios;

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

/** Query, change the stream, query again: catches stale caches and indexes. */
final class CacheInvalidationScenario {
    /** Commands whose outcome depends on where the groups stand. */
    private static final List<StepGenerator> PROBES = List.of(
            TrimCommands::trim,
            TrimCommands::trim,
            DeleteCommands::deleteByPolicy,
            DeleteCommands::deleteByPolicy,
            DeleteCommands::acknowledgeAndDelete,
            ClaimCommands::autoclaim,
            ReadCommands::readNew);

    /** Every way to move a group, and to make or to remove a record. */
    private static final List<StepGenerator> CHANGES = List.of(
            GroupCommands::create,
            GroupCommands::createAnother,
            GroupCommands::createAnother,
            GroupCommands::move,
            GroupCommands::destroy,
            GroupCommands::destroy,
            GroupCommands::destroy,
            GroupCommands::deleteConsumer,
            GroupCommands::consume,
            ReadCommands::readNew,
            ReadCommands::readUnacknowledged,
            ClaimCommands::claim,
            ClaimCommands::advance,
            ClaimCommands::force,
            ClaimCommands::sweep,
            DeleteCommands::acknowledge,
            DeleteCommands::acknowledgeAndDelete,
            DeleteCommands::deleteWithReferences,
            KeyspaceCommands::exchange,
            AddCommands::add);

    private CacheInvalidationScenario() {}

    static void probe(ScriptBuilder builder) {
        builder.rng().pick(PROBES).generate(builder);
    }

    /** Sends one command before and after a change. */
    static void repeated(ScriptBuilder builder) {
        probe(builder);
        int probe = builder.size() - 1;
        change(builder);
        builder.repeat(probe);
    }

    /** Makes the server compute which entries are referenced, changes that, and queries every ID. */
    static void audited(ScriptBuilder builder) {
        if (builder.rng().percent(50)) {
            GroupCommands.consume(builder);
        }
        if (builder.rng().percent(40)) {
            GroupCommands.createAnother(builder);
        }
        ReferenceQueryScenario.harmless(builder);
        change(builder);
        // Some steps should invalidate the server's cache, and a failure to do so shows only after a further change.
        if (builder.rng().percent(25)) {
            change(builder);
        }
        ReferenceQueryScenario.whole(builder);
    }

    private static void change(ScriptBuilder builder) {
        builder.selectKey(builder.key());
        if (builder.rng().percent(50)) {
            GroupCommands.selectSlowest(builder);
        }
        builder.rng().pick(CHANGES).generate(builder);
    }
}

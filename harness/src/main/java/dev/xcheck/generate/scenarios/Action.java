package dev.xcheck.generate.scenarios;

import dev.xcheck.generate.builder.Plan;
import dev.xcheck.generate.builder.Rng;
import dev.xcheck.generate.builder.ScriptBuilder;
import dev.xcheck.generate.builder.StepGenerator;
import dev.xcheck.generate.builder.SwarmFeature;
import dev.xcheck.generate.builder.TimeArguments;
import dev.xcheck.generate.builder.WeightedChoice;
import dev.xcheck.generate.commands.AddCommands;
import dev.xcheck.generate.commands.ClaimCommands;
import dev.xcheck.generate.commands.DeleteCommands;
import dev.xcheck.generate.commands.ExpiryCommands;
import dev.xcheck.generate.commands.GroupCommands;
import dev.xcheck.generate.commands.IdempotentCommands;
import dev.xcheck.generate.commands.KeyspaceCommands;
import dev.xcheck.generate.commands.MultiExecCommands;
import dev.xcheck.generate.commands.NodeLimitCommands;
import dev.xcheck.generate.commands.OverflowCommands;
import dev.xcheck.generate.commands.Precondition;
import dev.xcheck.generate.commands.QueryCommands;
import dev.xcheck.generate.commands.ReadCommands;
import dev.xcheck.generate.commands.TrimCommands;
import dev.xcheck.model.profile.Feature;
import dev.xcheck.script.Capability;
import dev.xcheck.script.syntax.CommandFlag;
import dev.xcheck.script.syntax.CommandSpecs;
import java.util.List;

/**
 * One kind of thing that a script can do, with how often and under which conditions.
 *
 * @param blockingWeight the weight in a script with several clients
 * @param share the percentage of scripts that have the action
 * @param nests whether it can be a part of a transaction
 * @param commands those that the plan must allow
 * @param features what the server must have besides
 */
public record Action(
        int weight,
        int blockingWeight,
        int share,
        Precondition precondition,
        StepGenerator generator,
        boolean nests,
        List<String> commands,
        List<Feature> features) {
    private static final List<Action> TABLE = List.of(
            row(12, 16, 100, Precondition.NOTHING, AddCommands::add, "XADD"),
            row(10, 3, 65, Precondition.ENTRIES, TrimCommands::trim, "XTRIM"),
            row(8, 2, 65, Precondition.ENTRIES, DeleteCommands::delete, "XDEL"),
            row(8, 2, 55, Precondition.ENTRIES, DeleteCommands::deleteByPolicy, "XDELEX"),
            row(8, 2, 55, Precondition.PENDING, DeleteCommands::acknowledgeAndDelete, "XACKDEL"),
            row(4, 1, 45, Precondition.STREAM, AddCommands::setLastId, "XSETID"),
            row(12, 3, 30, Precondition.IDEMPOTENCE, IdempotentCommands::add, "XADD")
                    .needing(Feature.IDMP),
            row(3, 1, 30, Precondition.STREAM, IdempotentCommands::configure, "XCFGSET"),
            row(5, 1, 25, Precondition.IDEMPOTENCE, IdempotentCommands::record, "XIDMPRECORD"),
            row(4, 2, 90, Precondition.STREAM, GroupCommands::create, "XGROUP CREATE"),
            row(5, 4, 55, Precondition.GROUP, GroupCommands::move, "XGROUP SETID"),
            row(4, 4, 50, Precondition.GROUP, GroupCommands::destroy, "XGROUP DESTROY"),
            row(2, 1, 30, Precondition.GROUP, GroupCommands::createConsumer, "XGROUP CREATECONSUMER"),
            row(3, 4, 45, Precondition.PENDING, GroupCommands::deleteConsumer, "XGROUP DELCONSUMER"),
            row(12, 3, 90, Precondition.UNREAD, ReadCommands::readNew, "XREADGROUP"),
            row(4, 1, 50, Precondition.PENDING, ReadCommands::readHistory, "XREADGROUP"),
            row(5, 1, 60, Precondition.PENDING, DeleteCommands::acknowledge, "XACK"),
            row(8, 10, 50, Precondition.PENDING, ClaimCommands::release, "XNACK"),
            row(8, 2, 40, Precondition.PENDING, ReadCommands::claim, "XREADGROUP")
                    .needing(Feature.READ_CLAIM),
            row(3, 0, 45, Precondition.UNREAD, GroupCommands::consume, "XREADGROUP", "XACK"),
            row(8, 1, 55, Precondition.PENDING, ClaimCommands::claim, "XCLAIM"),
            row(6, 1, 50, Precondition.PENDING, ClaimCommands::autoclaim, "XAUTOCLAIM"),
            apart(2, 0, 12, Precondition.PENDING, OverflowCommands::deliveryCount, "XCLAIM"),
            apart(6, 0, 6, Precondition.STREAM, OverflowCommands::entriesAdded, "XSETID"),
            apart(14, 0, 8, Precondition.UNREAD, OverflowCommands::entriesRead, "XSETID", "XGROUP SETID"),
            apart(2, 0, 6, Precondition.STREAM, OverflowCommands::lastId, "XSETID"),
            apart(6, 0, 10, Precondition.ENTRIES, AddCommands::rewind, "XSETID"),
            apart(3, 0, 20, Precondition.PENDING, ClaimCommands::atThreshold, "XCLAIM", "MULTI", "EXEC"),
            row(4, 0, 45, Precondition.ENTRIES, QueryCommands::range, "XRANGE"),
            row(4, 0, 45, Precondition.ENTRIES, QueryCommands::reverseRange, "XREVRANGE"),
            row(4, 1, 45, Precondition.ENTRIES, ReadCommands::read, "XREAD"),
            row(5, 0, 50, Precondition.PENDING, QueryCommands::pending, "XPENDING"),
            row(1, 0, 25, Precondition.STREAM, QueryCommands.ofKey("XLEN"), "XLEN"),
            row(3, 0, 45, Precondition.STREAM, QueryCommands::streamInfo, "XINFO STREAM"),
            row(1, 0, 20, Precondition.STREAM, QueryCommands.ofKey("XINFO", "GROUPS"), "XINFO GROUPS"),
            row(1, 0, 20, Precondition.GROUP, QueryCommands::consumersInfo, "XINFO CONSUMERS"),
            row(1, 0, 5, Precondition.NOTHING, QueryCommands.bare("XGROUP", "HELP"), "XGROUP HELP"),
            row(1, 0, 5, Precondition.NOTHING, QueryCommands.bare("XINFO", "HELP"), "XINFO HELP"),
            row(1, 3, 20, Precondition.STREAM, KeyspaceCommands::delete, "DEL"),
            row(1, 0, 10, Precondition.NOTHING, KeyspaceCommands::exists, "EXISTS"),
            row(1, 0, 10, Precondition.NOTHING, QueryCommands.ofKey("TYPE"), "TYPE"),
            row(2, 3, 12, Precondition.STREAM, KeyspaceCommands::rename, "RENAME"),
            row(2, 3, 22, Precondition.STREAM, KeyspaceCommands::copy, "COPY"),
            row(1, 2, 12, Precondition.NOTHING, KeyspaceCommands::set, "SET"),
            apart(1, 1, 4, Precondition.STREAM, QueryCommands.bare("FLUSHALL"), "FLUSHALL"),
            apart(3, 0, 25, Precondition.NOTHING, NodeLimitCommands::change, "CONFIG SET"),
            apart(3, 5, 25, Precondition.NOTHING, TransactionScenario::transaction, "MULTI", "EXEC"),
            apart(3, 0, 20, Precondition.NOTHING, InvalidCommandScenario::skeleton),
            apart(10, 0, 12, Precondition.NOTHING, InvalidCommandScenario::variations),
            apart(10, 0, 25, Precondition.NOTHING, InvalidCommandScenario::edges),
            apart(0, 8, 90, Precondition.NOTHING, BlockedReaderScenario::read, "XREAD"),
            apart(0, 10, 100, Precondition.GROUP, BlockedReaderScenario::readGroup, "XREADGROUP"),
            apart(0, 5, 70, Precondition.NOTHING, BlockedReaderScenario::unblock, "CLIENT UNBLOCK"),
            apart(0, 50, 100, Precondition.GROUP, BlockedReaderScenario::disturb, "XREAD", "XREADGROUP"),
            row(5, 2, 50, Precondition.NOTHING, ScriptBuilder::repeatEarlier),
            apart(8, 0, 45, Precondition.GROUP, CacheInvalidationScenario::repeated),
            apart(6, 0, 40, Precondition.PENDING, CacheInvalidationScenario::audited, "XDELEX"),
            apart(2, 0, 12, Precondition.GROUP, LongListScenario::scan, "XREADGROUP"),
            apart(5, 0, 20, Precondition.SHARED, CacheInvalidationScenario::probe),
            apart(3, 8, 100, Precondition.NOTHING, TimeArguments::pause));

    private static final Action GAUGING = apart(0, 0, 0, Precondition.NOTHING, NodeSizeScenario::probe, "XADD");

    private static final Action EXPIRY = apart(0, 0, 0, Precondition.STREAM, ExpiryCommands::any);
    private static final Action LAPSE = apart(0, 0, 0, Precondition.STREAM, ExpiryCommands::lapse);

    private static final Action DATABASES = apart(0, 0, 0, Precondition.STREAM, DatabaseScenario::any);

    /** A script in which keys expire goes step by step, which takes several times as long. */
    private static final int SHARE_OF_LAPSES = 15;

    /** Each script uses a few of its actions far more than the others. */
    private static final List<Integer> EMPHASIS = List.of(1, 1, 1, 2, 2, 5);

    private static final int SHARE_WHEN_BLOCKING = 60;

    private static final WeightedChoice<Action> NESTING = new WeightedChoice<>();

    static {
        TABLE.stream()
                .filter(Action::nests)
                .forEach(action -> NESTING.add(action.weight + action.blockingWeight, action));
    }

    private static Action row(
            int weight,
            int blockingWeight,
            int share,
            Precondition precondition,
            StepGenerator generator,
            String... commands) {
        return new Action(weight, blockingWeight, share, precondition, generator, true, List.of(commands), List.of());
    }

    private static Action apart(
            int weight,
            int blockingWeight,
            int share,
            Precondition precondition,
            StepGenerator generator,
            String... commands) {
        return new Action(weight, blockingWeight, share, precondition, generator, false, List.of(commands), List.of());
    }

    private Action needing(Feature feature) {
        return new Action(weight, blockingWeight, share, precondition, generator, nests, commands, List.of(feature));
    }

    private boolean fits(Plan plan) {
        return commands.stream().allMatch(plan::allows) && features.stream().allMatch(plan::has);
    }

    /** Any action that can be a part of a transaction, whether or not the script has drawn it. */
    static Action anyNesting(Rng rng) {
        return NESTING.draw(rng);
    }

    /** As {@link #anyNesting}, with the rare ones as likely as the common. */
    static Action anyNestingAlike(Rng rng) {
        return rng.pick(NESTING.items());
    }

    /** Draws the actions of one workload, and their weights. Only the main workload gets those that affect all keys. */
    public static WeightedChoice<Action> table(ScriptBuilder builder, boolean main, boolean expiring) {
        Rng rng = builder.rng();
        boolean severalClients = builder.clientMode().hasSeveralClients();
        WeightedChoice<Action> table = new WeightedChoice<>();
        for (Action action : TABLE) {
            int share = severalClients ? Math.max(action.share, SHARE_WHEN_BLOCKING) : action.share;
            if (rng.percent(share)
                    && action.fits(builder.plan())
                    && (main
                            || action.commands.stream()
                                    .noneMatch(name -> CommandSpecs.of(name).is(CommandFlag.SERVER_WIDE)))) {
                table.add((severalClients ? action.blockingWeight : action.weight) * rng.pick(EMPHASIS), action);
            }
        }
        if (rng.has(SwarmFeature.GAUGED) && GAUGING.fits(builder.plan())) {
            table.add(table.total() / 2, GAUGING);
        }
        if (builder.plan().can(Capability.DATABASES)) {
            table.add(table.total() / 2, DATABASES);
        }
        if (expiring) {
            table.add(severalClients || (main && rng.percent(SHARE_OF_LAPSES)) ? table.total() / 12 : 0, LAPSE);
            table.add(table.total() / 3, EXPIRY);
        }
        return table;
    }

    /** Selects a key and a group, and acts on them. */
    public void perform(ScriptBuilder builder) {
        builder.pickKey();
        performHere(builder);
    }

    void performHere(ScriptBuilder builder) {
        if (fits(builder.plan())) {
            precondition.meet(builder);
            if (nests && !builder.inTransaction() && builder.rng().shows(SwarmFeature.WATCHED)) {
                MultiExecCommands.watched(builder, generator);
            } else {
                generator.generate(builder);
            }
        }
    }
}

package dev.xcheck.generate;

import dev.xcheck.model.profile.Feature;
import java.util.Collections;
import java.util.List;

/**
 * A row in the table of what scripts do.
 *
 * @param crowdWeight the weight in a script with several clients
 * @param share the percentage of scripts that have the action
 * @param nests whether it can be a part of a transaction
 * @param commands those that the plan must allow
 * @param features what the server must have besides
 */
record Action(
        int weight,
        int crowdWeight,
        int share,
        Need need,
        Move move,
        boolean nests,
        List<String> commands,
        List<Feature> features) {
    private static final List<Action> TABLE = List.of(
            row(12, 16, 100, Need.NOTHING, Adds::add, "XADD"),
            row(10, 3, 65, Need.ENTRIES, Trims::trim, "XTRIM"),
            row(8, 2, 65, Need.ENTRIES, Deletes::delete, "XDEL"),
            row(8, 2, 55, Need.ENTRIES, Deletes::deleteByPolicy, "XDELEX"),
            row(8, 2, 55, Need.PENDING, Deletes::acknowledgeAndDelete, "XACKDEL"),
            row(4, 1, 45, Need.STREAM, Adds::setLastId, "XSETID"),
            row(12, 3, 30, Need.IDEMPOTENCE, Retries::add, "XADD").needing(Feature.IDMP),
            row(3, 1, 30, Need.STREAM, Retries::configure, "XCFGSET"),
            row(5, 1, 25, Need.IDEMPOTENCE, Retries::record, "XIDMPRECORD"),
            row(4, 2, 90, Need.STREAM, Groups::create, "XGROUP CREATE"),
            row(5, 4, 55, Need.GROUP, Groups::move, "XGROUP SETID"),
            row(4, 4, 50, Need.GROUP, Groups::destroy, "XGROUP DESTROY"),
            row(2, 1, 30, Need.GROUP, Groups::createConsumer, "XGROUP CREATECONSUMER"),
            row(3, 4, 45, Need.PENDING, Groups::deleteConsumer, "XGROUP DELCONSUMER"),
            row(12, 3, 90, Need.UNREAD, Reads::readNew, "XREADGROUP"),
            row(4, 1, 50, Need.PENDING, Reads::readHistory, "XREADGROUP"),
            row(5, 1, 60, Need.PENDING, Deletes::acknowledge, "XACK"),
            row(8, 10, 50, Need.PENDING, Claims::release, "XNACK"),
            row(8, 2, 40, Need.PENDING, Reads::claim, "XREADGROUP").needing(Feature.READ_CLAIM),
            row(3, 0, 45, Need.UNREAD, Groups::consume, "XREADGROUP", "XACK"),
            row(8, 1, 55, Need.PENDING, Claims::claim, "XCLAIM"),
            row(6, 1, 50, Need.PENDING, Claims::autoclaim, "XAUTOCLAIM"),
            apart(2, 0, 12, Need.PENDING, Claims::overflow, "XCLAIM"),
            apart(3, 0, 20, Need.PENDING, Claims::atThreshold, "XCLAIM", "MULTI", "EXEC"),
            row(4, 0, 45, Need.ENTRIES, Queries::range, "XRANGE"),
            row(4, 0, 45, Need.ENTRIES, Queries::reverseRange, "XREVRANGE"),
            row(4, 1, 45, Need.ENTRIES, Reads::read, "XREAD"),
            row(5, 0, 50, Need.PENDING, Queries::pending, "XPENDING"),
            row(1, 0, 25, Need.STREAM, Queries.ofKey("XLEN"), "XLEN"),
            row(3, 0, 45, Need.STREAM, Queries::streamInfo, "XINFO STREAM"),
            row(1, 0, 20, Need.STREAM, Queries.ofKey("XINFO", "GROUPS"), "XINFO GROUPS"),
            row(1, 0, 20, Need.GROUP, Queries::consumersInfo, "XINFO CONSUMERS"),
            row(1, 0, 5, Need.NOTHING, Queries.bare("XGROUP", "HELP"), "XGROUP HELP"),
            row(1, 0, 5, Need.NOTHING, Queries.bare("XINFO", "HELP"), "XINFO HELP"),
            row(1, 3, 20, Need.STREAM, Keys::delete, "DEL"),
            row(1, 0, 10, Need.NOTHING, Keys::exists, "EXISTS"),
            row(1, 0, 10, Need.NOTHING, Queries.ofKey("TYPE"), "TYPE"),
            row(2, 3, 12, Need.STREAM, Keys::rename, "RENAME"),
            row(2, 3, 22, Need.STREAM, Keys::copy, "COPY"),
            row(1, 2, 12, Need.NOTHING, Keys::set, "SET"),
            apart(1, 1, 4, Need.STREAM, Queries.bare("FLUSHALL"), "FLUSHALL"),
            apart(3, 0, 25, Need.NOTHING, NodeSettings::change, "CONFIG SET"),
            apart(3, 5, 25, Need.NOTHING, Units::transaction, "MULTI", "EXEC"),
            apart(3, 0, 20, Need.NOTHING, Mangling::skeleton),
            apart(10, 0, 12, Need.NOTHING, Mangling::variations),
            apart(10, 0, 25, Need.NOTHING, Mangling::edges),
            apart(0, 8, 90, Need.NOTHING, Crowd::read, "XREAD"),
            apart(0, 10, 100, Need.GROUP, Crowd::readGroup, "XREADGROUP"),
            apart(0, 5, 70, Need.NOTHING, Crowd::unblock, "CLIENT UNBLOCK"),
            apart(0, 50, 100, Need.GROUP, Crowd::disturb, "XREAD", "XREADGROUP"),
            row(5, 2, 50, Need.NOTHING, Scene::repeatEarlier),
            apart(8, 0, 45, Need.GROUP, Sandwich::repeated),
            apart(6, 0, 40, Need.PENDING, Sandwich::audited, "XDELEX"),
            apart(2, 0, 12, Need.GROUP, Backlog::scan, "XREADGROUP"),
            apart(5, 0, 20, Need.SHARED, Sandwich::probe),
            apart(3, 8, 100, Need.NOTHING, Times::pause));

    private static final Action GAUGING = apart(0, 0, 0, Need.NOTHING, Sizes::probe, "XADD");

    /** A script leans on a few of its actions far more than on the others. */
    private static final List<Integer> EMPHASIS = List.of(1, 1, 1, 2, 2, 5);

    private static final int SHARE_IN_CROWD = 60;
    private static final List<String> SERVER_WIDE = List.of("FLUSHALL", "CONFIG SET");

    private static final Weighted<Action> NESTING = new Weighted<>();

    static {
        TABLE.stream().filter(Action::nests).forEach(action -> NESTING.add(action.weight + action.crowdWeight, action));
    }

    private static Action row(int weight, int crowdWeight, int share, Need need, Move move, String... commands) {
        return new Action(weight, crowdWeight, share, need, move, true, List.of(commands), List.of());
    }

    private static Action apart(int weight, int crowdWeight, int share, Need need, Move move, String... commands) {
        return new Action(weight, crowdWeight, share, need, move, false, List.of(commands), List.of());
    }

    private Action needing(Feature feature) {
        return new Action(weight, crowdWeight, share, need, move, nests, commands, List.of(feature));
    }

    private boolean fits(Plan plan) {
        return commands.stream().allMatch(plan::allows) && features.stream().allMatch(plan::has);
    }

    /** Any action that can be a part of a transaction, whether or not the script has drawn it. */
    static Action anyNesting(Dice dice) {
        return NESTING.draw(dice);
    }

    /** As {@link #anyNesting}, with the rare ones as likely as the common. */
    static Action anyNestingAlike(Dice dice) {
        return dice.pick(NESTING.items());
    }

    /** Draws the actions of one plot, and their weights. Only a main plot does what would change the others too. */
    static Weighted<Action> table(Scene scene, boolean main) {
        Dice dice = scene.dice();
        boolean crowded = scene.staging().isCrowded();
        Weighted<Action> table = new Weighted<>();
        for (Action action : TABLE) {
            int share = crowded ? Math.max(action.share, SHARE_IN_CROWD) : action.share;
            if (dice.percent(share)
                    && action.fits(scene.plan())
                    && (main || Collections.disjoint(action.commands, SERVER_WIDE))) {
                table.add((crowded ? action.crowdWeight : action.weight) * dice.pick(EMPHASIS), action);
            }
        }
        if (dice.has(Trait.GAUGED) && GAUGING.fits(scene.plan())) {
            table.add(table.total() / 2, GAUGING);
        }
        return table;
    }

    /** Turns to a key and a group, and acts on them. */
    void perform(Scene scene) {
        scene.turn();
        performHere(scene);
    }

    void performHere(Scene scene) {
        if (fits(scene.plan())) {
            need.meet(scene);
            if (nests && !scene.inTransaction() && scene.dice().shows(Trait.WATCHED)) {
                Units.watched(scene, move);
            } else {
                move.make(scene);
            }
        }
    }
}

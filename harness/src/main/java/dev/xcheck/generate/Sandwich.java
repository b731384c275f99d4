package dev.xcheck.generate;

import java.util.List;

/** What a server has remembered from one command shows when a like command meets a changed state. */
final class Sandwich {
    /** Commands whose outcome depends on where the groups stand. */
    private static final List<Move> PROBES = List.of(
            Trims::trim,
            Trims::trim,
            Deletes::deleteByPolicy,
            Deletes::deleteByPolicy,
            Deletes::acknowledgeAndDelete,
            Claims::autoclaim,
            Reads::readNew);

    /** Every way to move a group, and to make or to remove a record. */
    private static final List<Move> CHANGES = List.of(
            Groups::create,
            Groups::createAnother,
            Groups::createAnother,
            Groups::move,
            Groups::destroy,
            Groups::destroy,
            Groups::destroy,
            Groups::deleteConsumer,
            Groups::consume,
            Reads::readNew,
            Reads::readUnacknowledged,
            Claims::claim,
            Claims::advance,
            Claims::force,
            Claims::sweep,
            Deletes::acknowledge,
            Deletes::acknowledgeAndDelete,
            Deletes::deleteWithReferences,
            Keys::exchange,
            Adds::add);

    private Sandwich() {}

    static void probe(Scene scene) {
        scene.dice().pick(PROBES).make(scene);
    }

    /** Sends one command before and after a change. */
    static void repeated(Scene scene) {
        probe(scene);
        int probe = scene.size() - 1;
        change(scene);
        scene.repeat(probe);
    }

    /** Has the server work out what is referenced, changes that, and asks about everything. */
    static void audited(Scene scene) {
        if (scene.dice().percent(50)) {
            Groups.consume(scene);
        }
        if (scene.dice().percent(40)) {
            Groups.createAnother(scene);
        }
        Audit.harmless(scene);
        change(scene);
        // Some steps make a server forget what it has worked out, which shows only once that is out of date.
        if (scene.dice().percent(25)) {
            change(scene);
        }
        Audit.whole(scene);
    }

    private static void change(Scene scene) {
        scene.turnTo(scene.key());
        if (scene.dice().percent(50)) {
            Groups.turnToSlowest(scene);
        }
        scene.dice().pick(CHANGES).make(scene);
    }
}

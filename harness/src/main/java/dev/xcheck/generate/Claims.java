package dev.xcheck.generate;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.StreamId;
import java.util.List;

/** XCLAIM, XAUTOCLAIM and XNACK. */
final class Claims {
    private static final List<Move> IDLE_TESTS =
            List.of(Claims::claim, Claims::autoclaim, Queries::pendingIfIdle, Reads::claim);

    private static final List<Long> FULL_COUNTS =
            List.of(255L, 65_535L, (1L << 31) - 1, (1L << 32) - 1, Long.MAX_VALUE, Long.MAX_VALUE);

    private Claims() {}

    static void claim(Scene scene) {
        Dice dice = scene.dice();
        boolean force = dice.shows(Trait.FORCE);
        boolean ageing = dice.shows(Trait.AGEING);
        start(scene, "XCLAIM", scene.times().threshold(scene), Ids.list(scene, force ? Ids::any : Ids::pending))
                .option(ageing && dice.percent(70), "IDLE", () -> scene.times().age(dice))
                .option(ageing && dice.percent(40), "TIME", () -> Times.date(dice))
                .option(dice.shows(Trait.RETRYCOUNT), "RETRYCOUNT", () -> retryCount(dice))
                .flag(force, "FORCE")
                .flag(dice.shows(Trait.JUSTID), "JUSTID")
                .option(
                        dice.shows(Trait.LASTID),
                        "LASTID",
                        () -> dice.percent(40) ? Ids.unread(scene) : Ids.spelled(scene))
                .send();
    }

    static void autoclaim(Scene scene) {
        Dice dice = scene.dice();
        Object cursor = dice.percent(35) ? "0" : Ids.bound(dice, Ids.pending(scene), "-");
        start(scene, "XAUTOCLAIM", scene.times().threshold(scene), cursor)
                .option(
                        dice.percent(65),
                        "COUNT",
                        () -> Numbers.count(dice, scene.pending().size()))
                .flag(dice.shows(Trait.JUSTID), "JUSTID")
                .send();
    }

    /** Moves the group on by LASTID. */
    static void advance(Scene scene) {
        Need.UNREAD.meet(scene);
        start(scene, "XCLAIM", 0, Ids.pending(scene))
                .option("LASTID", Ids.unread(scene))
                .send();
    }

    /** Sets a delivery count to the last of some width, and delivers once more. */
    static void overflow(Scene scene) {
        Dice dice = scene.dice();
        Bytes owner = scene.anyConsumer();
        StreamId id = Ids.pending(scene);
        List<Object> claim = List.of(scene.key(), scene.groupName(), owner, 0, id);
        scene.command("XCLAIM", claim, "RETRYCOUNT", dice.pick(FULL_COUNTS)).send();
        scene.command(dice.pick(List.of(
                        List.of("XCLAIM", claim),
                        List.of("XAUTOCLAIM", claim),
                        List.of("XREADGROUP", "GROUP", scene.groupName(), owner, "STREAMS", scene.key(), 0))))
                .send();
    }

    /** Makes records without a read. */
    static void force(Scene scene) {
        start(scene, "XCLAIM", 0, Ids.list(scene, Ids::any))
                .option("FORCE")
                .flag(scene.dice().shows(Trait.JUSTID), "JUSTID")
                .send();
    }

    /** Deletes an entry that is pending, and lets a claim come upon its record. */
    static void sweep(Scene scene) {
        StreamId id = Ids.pending(scene);
        scene.command("XDEL", scene.key(), id).send();
        start(
                        scene,
                        scene.dice().pick(List.of("XCLAIM", "XAUTOCLAIM")),
                        scene.times().threshold(scene),
                        id)
                .flag(scene.dice().shows(Trait.JUSTID), "JUSTID")
                .send();
    }

    static void release(Scene scene) {
        Dice dice = scene.dice();
        boolean force = dice.shows(Trait.FORCE);
        scene.command(
                        "XNACK",
                        scene.key(),
                        scene.groupName(),
                        dice.pick(List.of("SILENT", "SILENT", "FAIL", "FAIL", "FATAL")))
                .option(true, "IDS", () -> Ids.counted(scene, force ? Ids::any : Ids::pending))
                .option(dice.shows(Trait.RETRYCOUNT), "RETRYCOUNT", () -> retryCount(dice))
                .flag(force, "FORCE")
                .send();
    }

    /** Ages some records and tests them in one transaction, where the clock stands still. */
    static void atThreshold(Scene scene) {
        Dice dice = scene.dice();
        Units.inOne(
                scene,
                queued -> scene.times().exactly(scene, exact -> {
                    start(scene, "XCLAIM", 0, dice.several(3, () -> Ids.pending(scene)))
                            .option("IDLE", scene.times().age(dice))
                            .send();
                    dice.several(2, () -> dice.pick(IDLE_TESTS)).forEach(test -> test.make(scene));
                }));
    }

    private static Line start(Scene scene, String command, long minIdle, Object ids) {
        return scene.command(command, scene.key(), scene.groupName(), scene.anyConsumer(), minIdle, ids);
    }

    private static long retryCount(Dice dice) {
        return switch (dice.below(6)) {
            case 0 -> dice.pick(Numbers.EDGES);
            case 1 -> Long.MAX_VALUE - dice.below(3) / 2;
            default -> dice.between(0, 5);
        };
    }
}

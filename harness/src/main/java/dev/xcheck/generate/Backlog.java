package dev.xcheck.generate;

import java.util.List;

/** Streams and pending lists that are longer than the limits which commands set themselves when they are given none. */
final class Backlog {
    /** Around one and two times ten: XINFO's default count, and the records that XAUTOCLAIM looks at for each. */
    private static final List<Integer> LENGTHS = List.of(10, 11, 11, 12, 20, 21, 22);

    /** Past the defaults that are counted in hundreds, and the counts that fit in one byte. */
    private static final List<Integer> FLOODS = List.of(35, 101, 105, 128, 130, 130, 205);

    private static final List<Move> SCANS = List.of(
            Backlog::claimFew,
            Backlog::claimFew,
            Backlog::claimAll,
            Queries::streamInfo,
            Queries::pending,
            Reads::readHistory);

    private Backlog() {}

    /** Makes a long pending list, and goes through it. */
    static void scan(Scene scene) {
        add(scene, scene.dice().pick(LENGTHS) - scene.pending().size() - scene.unread());
        readAll(scene);
        scene.dice().several(2, () -> scene.dice().pick(SCANS)).forEach(scan -> scan.make(scene));
    }

    /** Makes a long stream, and mostly works on all of it before other steps wear it down. */
    static void flood(Scene scene) {
        Dice dice = scene.dice();
        add(scene, dice.pick(FLOODS));
        Sizes.probeCounts(scene);
        if (dice.percent(40)) {
            scene.command("XGROUP", "CREATE", scene.key(), scene.groupName(), 0).send();
            readAll(scene);
            claimAll(scene);
        }
        if (dice.percent(65)) {
            Line trim = scene.command("XTRIM", scene.key())
                    .option("MAXLEN", dice.percent(80) ? "~" : "=", dice.below(3))
                    .option(dice.percent(20), "LIMIT", () -> 0);
            (dice.percent(30) ? trim.policy() : trim).send();
        }
    }

    /** In a transaction, so that the state is dumped only once. */
    private static void add(Scene scene, int entries) {
        Units.inOne(scene, inside -> {
            for (int left = entries; left > 0; left--) {
                scene.send(Line.words("XADD", scene.key(), NewIds.next(scene), "f", left));
            }
        });
    }

    private static void readAll(Scene scene) {
        scene.command("XREADGROUP", "GROUP", scene.groupName(), scene.anyConsumer(), "STREAMS", scene.key(), ">")
                .send();
    }

    private static void claimFew(Scene scene) {
        autoclaim(scene, Times.HOUR).option("COUNT", scene.dice().between(1, 2)).send();
    }

    private static void claimAll(Scene scene) {
        autoclaim(scene, 0).flag(scene.dice().percent(50), "JUSTID").send();
    }

    private static Line autoclaim(Scene scene, long minIdle) {
        return scene.command("XAUTOCLAIM", scene.key(), scene.groupName(), scene.anyConsumer(), minIdle, 0);
    }
}

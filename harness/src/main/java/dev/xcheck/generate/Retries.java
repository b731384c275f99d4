package dev.xcheck.generate;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.Producers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Idempotent producers: adds that may be sent twice, and the commands that set and fill a stream's memory of them. */
final class Retries {
    private static final List<Long> DURATIONS = List.of(0L, 1L, 100L, 100L, 3_600L, 86_400L, 86_401L);
    private static final List<Long> SIZES = List.of(0L, 1L, 1L, 2L, 2L, 2L, 3L, 3L, 100L, 10_000L, 10_001L);
    /** Past the sizes at which a table may grow, and past the default limit. */
    private static final List<Integer> BURSTS = List.of(9, 17, 33, 102);

    private Retries() {}

    static void prepare(Scene scene) {
        if (!Times.isFuture(scene.stream().lastId())) {
            scene.command("XADD", scene.key(), NewIds.future(scene.dice()), Values.entry(scene))
                    .send();
            if (scene.dice().percent(30)) {
                configure(scene);
            }
        }
    }

    static void add(Scene scene) {
        Dice dice = scene.dice();
        if (!scene.inTransaction() && dice.shows(Trait.LONG_LIST) && dice.percent(30)) {
            burst(scene);
        }
        boolean automatic = dice.percent(45);
        Adds.start(scene)
                .option(automatic, "IDMPAUTO", () -> producer(scene))
                .option(!automatic, "IDMP", () -> List.of(producer(scene), iid(scene)))
                .tail(
                        dice.shows(Trait.STALE_ID) ? NewIds.forAdd(scene) : "*",
                        automatic ? familiarEntry(scene) : Values.entry(scene))
                .send();
    }

    static void configure(Scene scene) {
        Dice dice = scene.dice();
        Producers current = scene.stream().producers();
        scene.command("XCFGSET", scene.key())
                .option(dice.percent(45), "IDMP-DURATION", () -> setting(dice, current.duration(), DURATIONS))
                .option(dice.percent(80), "IDMP-MAXSIZE", () -> setting(dice, current.maxSize(), SIZES))
                .send();
    }

    static void record(Scene scene) {
        scene.command("XIDMPRECORD", scene.key(), producer(scene), iid(scene), Ids.spelled(scene))
                .send();
    }

    private static void burst(Scene scene) {
        Bytes producer = producer(scene);
        Units.inOne(scene, queued -> {
            for (int left = scene.dice().pick(BURSTS); left > 0; left--) {
                scene.send(Line.words("XADD", scene.key(), "IDMP", producer, left, "*", "f", "v"));
            }
        });
    }

    private static long setting(Dice dice, long current, List<Long> others) {
        return dice.percent(20) ? current : Numbers.orEdge(dice, dice.pick(others));
    }

    private static Bytes producer(Scene scene) {
        return scene.dice().pick(scene.cast().producers());
    }

    /** One of the script's few, or any that is remembered. */
    private static Bytes iid(Scene scene) {
        return scene.dice()
                .any(scene.stream().producers().pairs())
                .map(Producers.Pair::iid)
                .filter(iid -> iid.size() == 1 && scene.dice().percent(30))
                .map(iid -> iid.get(0))
                .orElseGet(() -> scene.dice().pick(scene.cast().iids()));
    }

    /** Mostly the fields of an earlier IDMPAUTO, as they were or changed in a way that a careless digest would miss. */
    private static List<Bytes> familiarEntry(Scene scene) {
        Dice dice = scene.dice();
        List<Bytes> entry = new ArrayList<>(dice.any(scene.stream().producers().pairs())
                .map(Producers.Pair::iid)
                .filter(iid -> iid.size() > 1 && dice.percent(75))
                .orElseGet(() -> Values.entry(scene)));
        switch (dice.below(10)) {
            case 0, 1 -> Collections.rotate(entry, 2);
            case 2 -> Collections.swap(entry, 0, 1);
            case 3 -> Collections.swap(entry, 1, entry.size() - 1);
            case 4 -> entry.addAll(List.copyOf(entry.subList(0, 2)));
            case 5 -> {
                entry.set(0, new Bytes(entry.get(0).chars() + entry.get(1).chars()));
                entry.set(1, Bytes.EMPTY);
            }
            default -> {}
        }
        return entry;
    }
}

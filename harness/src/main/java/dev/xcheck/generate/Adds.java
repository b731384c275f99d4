package dev.xcheck.generate;

import dev.xcheck.model.profile.Feature;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.NodeLimits;
import dev.xcheck.model.state.RedisStream;
import dev.xcheck.model.state.StreamId;
import dev.xcheck.script.Step;
import java.util.Objects;

/** XADD and XSETID. */
final class Adds {
    private Adds() {}

    static void add(Scene scene) {
        if (scene.plan().has(Feature.IDMP)
                && Times.isFuture(scene.stream().lastId())
                && scene.dice().shows(Trait.IDEMPOTENT_ADD)) {
            Retries.add(scene);
        } else {
            start(scene).tail(NewIds.forAdd(scene), Values.entry(scene)).send();
        }
    }

    /** An XADD with the options that any may have. */
    static Line start(Scene scene) {
        Dice dice = scene.dice();
        Line line = scene.command("XADD", scene.key()).flag(dice.shows(Trait.NOMKSTREAM), "NOMKSTREAM");
        if (dice.shows(Trait.TRIMMING_ADD)) {
            Trims.addOptions(scene, line, 1);
        }
        return line;
    }

    /** Adds an entry of a little more or less than so many bytes, unless that is too costly to dump. */
    static void aboutAsLargeAs(Scene scene, long bytes) {
        if (bytes <= NodeLimits.DEFAULT.maxBytes()) {
            Bytes value = Values.text((int) bytes * scene.dice().between(80, 110) / 100);
            scene.command("XADD", scene.key(), NewIds.forAdd(scene), "f", value).send();
        }
    }

    /** Adds entries, and trims none. */
    static void fill(Scene scene, int entries) {
        for (int i = 0; i < entries; i++) {
            scene.command("XADD", scene.key(), NewIds.forAdd(scene), Values.entry(scene))
                    .send();
        }
    }

    /** Ends some scripts with an ID from the clock. As the last step, it leaves nothing that could depend on it. */
    static void closeByClock(Scene scene) {
        if (scene.plan().allows("XADD") && scene.dice().percent(10)) {
            scene.append(new Step.Command(0, Line.words("XADD", scene.key(), "*", Values.entry(scene))));
        }
    }

    static void setLastId(Scene scene) {
        Dice dice = scene.dice();
        RedisStream stream = scene.stream();
        StreamId id = switch (dice.below(4)) {
            case 0 -> stream.lastId();
            case 1 -> Ids.any(scene);
            case 2 -> Objects.requireNonNullElse(stream.entries().floorKey(StreamId.MAX), stream.maxDeletedId());
            default -> NewIds.next(scene);
        };
        scene.command("XSETID", scene.key(), Ids.spell(dice, id))
                .option(
                        dice.percent(40),
                        "ENTRIESADDED",
                        () -> Numbers.orEdge(
                                dice, dice.around(dice.percent(50) ? stream.length() : stream.entriesAdded())))
                .option(dice.percent(40), "MAXDELETEDID", () -> dice.percent(20) ? id : Ids.spelled(scene))
                .send();
    }
}

package dev.xcheck.generate;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.Producers;
import dev.xcheck.script.Ability;
import dev.xcheck.script.Needs;
import dev.xcheck.script.Route;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Scripts about what a server does by its timer. Each sets the scene, does nothing for longer than the timer can take,
 * and then looks at what has happened.
 */
final class Timers {
    private static final int KEYS = 4;
    private static final int READERS = 3;
    private static final int EXPIRY_WAIT_MILLIS = 1_000 + Producers.SWEEP_GRACE_MILLIS + 50;
    private static final int MIN_IDLE_MILLIS = 200;
    private static final int CLAIM_WAIT_MILLIS = 800;
    private static final int TIMEOUT_MILLIS = 600;

    /** One such wait ends within the timeout. Two end well past it, but before a timeout that began after the first. */
    private static final int MOST_OF_TIMEOUT_MILLIS = 400;

    private Timers() {}

    /** Streams whose idempotent IDs last a second, and which are then moved or copied in every way that there is. */
    static Script expiry(Plan plan, Dice dice, Script blank) {
        Set<Route> endings = Stream.of(Route.REPLICA, Route.AOF)
                .filter(route -> plan.routes().contains(route) && plan.can(Needs.of(route)))
                .collect(Collectors.toSet());
        Scene scene = new Scene(
                plan, dice, Staging.LIVE, blank.withSettings(blank.settings().withEndings(endings)));
        List<Step> loads = new ArrayList<>();
        if (plan.can(Ability.RELOAD)) {
            loads.add(new Step.Reload());
        }
        if (plan.can(Ability.RESTART)) {
            loads.add(new Step.Restart());
        }
        produce(scene, "loaded");
        dice.any(loads).filter(load -> plan.routes().contains(Route.RELOAD)).ifPresent(scene::append);
        int first = dice.below(KEYS);
        for (int i = first; i < first + KEYS; i++) {
            Bytes key = produce(scene, "s" + i);
            // A move that goes wrong at once ends the script, so none is in every script.
            switch (dice.percent(75) ? i % KEYS : KEYS) {
                case 0 -> scene.send(Line.words("RENAME", key, "t" + i));
                case 1 -> scene.send(Line.words("COPY", key, "t" + i));
                case 2 -> {
                    if (plan.can(Ability.RESTORE) && plan.routes().contains(Route.RESTORE)) {
                        scene.append(new Step.Restore(key));
                    }
                }
                default -> {}
            }
        }
        scene.append(new Step.Wait(EXPIRY_WAIT_MILLIS));
        List.copyOf(scene.keyspace().values().keySet()).forEach(key -> add(scene, key));
        return scene.script();
    }

    /** A reader that blocks until records which are pending now have been idle long enough, or are said to have. */
    static Script claim(Plan plan, Dice dice, Script blank) {
        Scene scene = new Scene(plan, dice, Staging.PLAIN, blank);
        Bytes key = scene.key();
        Bytes group = scene.groupName();
        scene.send(Line.words("XGROUP", "CREATE", key, group, 0, "MKSTREAM"));
        Adds.fill(scene, dice.between(1, 3));
        scene.send(Line.words("XREADGROUP", "GROUP", group, scene.anyConsumer(), "STREAMS", key, ">"));
        if (!scene.pending().isEmpty()) {
            boolean aged = plan.allows("XCLAIM") && dice.percent(30);
            scene.append(new Step.Command(
                    1,
                    Line.words(
                            "XREADGROUP",
                            "GROUP",
                            group,
                            scene.anyConsumer(),
                            "COUNT",
                            dice.below(3),
                            "BLOCK",
                            0,
                            "CLAIM",
                            aged ? Times.HOUR : MIN_IDLE_MILLIS,
                            "STREAMS",
                            key,
                            ">")));
            if (aged) {
                scene.send(Line.words(
                        "XCLAIM",
                        key,
                        group,
                        scene.anyConsumer(),
                        0,
                        scene.pending().firstKey(),
                        "IDLE",
                        2 * Times.HOUR));
            }
            scene.append(new Step.Wait(CLAIM_WAIT_MILLIS));
        }
        scene.send(Line.words("XREADGROUP", "GROUP", group, scene.anyConsumer(), "STREAMS", key, 0));
        return scene.script();
    }

    /**
     * Readers of every kind wait on several keys, which change when most of their time is over. None may outstay it.
     * Each key gets a new entry, and one more step of any kind than the key before.
     */
    static Script timeout(Plan plan, Dice dice, Script blank) {
        Scene scene = new Scene(plan, dice, Staging.TIMEOUTS, blank);
        List<Plot> plots = IntStream.range(0, KEYS)
                .mapToObj(number -> scene.plot().beside(plan, number))
                .toList();
        for (int number = 0; number < KEYS; number++) {
            scene.enter(plots.get(number));
            gatherReaders(scene, 1 + number * READERS);
        }
        scene.append(new Step.Wait(MOST_OF_TIMEOUT_MILLIS));
        for (int number = 0; number < KEYS; number++) {
            scene.enter(plots.get(number));
            Adds.fill(scene, 1);
            dice.several(number, () -> Action.anyNesting(dice)).forEach(action -> action.performHere(scene));
        }
        scene.append(new Step.Wait(MOST_OF_TIMEOUT_MILLIS));
        // A step that serves nobody shows who is still waiting.
        scene.append(new Step.Wait(1));
        return scene.script();
    }

    private static void gatherReaders(Scene scene, int firstClient) {
        Bytes key = scene.key();
        Bytes group = scene.groupName();
        scene.send(Line.words("XGROUP", "CREATE", key, group, 0, "MKSTREAM"));
        for (int reader = 0; reader < READERS; reader++) {
            List<Bytes> words = reader < READERS - 1
                    ? Line.words(
                            "XREADGROUP",
                            "GROUP",
                            group,
                            scene.anyConsumer(),
                            "BLOCK",
                            TIMEOUT_MILLIS,
                            "STREAMS",
                            key,
                            ">")
                    : Line.words(
                            "XREAD",
                            "BLOCK",
                            TIMEOUT_MILLIS,
                            "STREAMS",
                            key,
                            scene.dice().percent(50) ? "$" : Times.FUTURE);
            scene.as(firstClient + reader, same -> scene.send(words));
        }
    }

    private static Bytes produce(Scene scene, String name) {
        Bytes key = Bytes.of(name);
        scene.send(Line.words("XADD", key, "1-0", "f", "v"));
        scene.send(Line.words("XCFGSET", key, "IDMP-DURATION", 1));
        add(scene, key);
        return key;
    }

    private static void add(Scene scene, Bytes key) {
        scene.append(new Step.Command(0, Line.words("XADD", key, "IDMPAUTO", "p", "*", "f", "v")));
    }
}

package dev.xcheck.generate;

import dev.xcheck.model.state.Group;
import dev.xcheck.model.state.Keyspace;
import dev.xcheck.model.state.Pending;
import dev.xcheck.model.state.StreamId;
import dev.xcheck.script.Step;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Numbers of milliseconds. The ages that records are given and the thresholds that they are tested against lie an hour
 * or more apart, so it does not matter how fast a script runs. No number here or elsewhere in a script lies between
 * 2001 and {@link #FUTURE} as a date, so it does not matter when it runs either.
 */
final class Times {
    /** In the year 3084. */
    static final long FUTURE = 1L << 45;

    static final long HOUR = 3_600_000;
    static final long MOMENT = 60_000;

    private static final List<Long> THRESHOLDS = List.of(HOUR, HOUR, HOUR, 3 * HOUR, 1L << 32);
    private static final List<Long> AGES = List.of(2 * HOUR, 2 * HOUR, 4 * HOUR, 1L << 31, 1L << 33);
    private static final List<Long> DATES = List.of(0L, 1L, 1_000L, 1L << 32, FUTURE);
    private static final List<Long> EXTREMES = List.of(0L, -1L, Long.MIN_VALUE, 1L << 62, Long.MAX_VALUE);

    /** An age that no earlier transaction has given out. Only in the open one is it known to the millisecond. */
    private long exactAge = 4 * HOUR;

    private boolean exact;
    /** Whether some records may stand in either order for CLAIM, by whether the clock ticked between two steps. */
    private boolean orderHangsOnClock;

    static boolean isFuture(StreamId id) {
        return Long.compareUnsigned(id.ms(), FUTURE) >= 0;
    }

    static boolean neverRunsOut(long timeout) {
        return timeout <= 0 || timeout >= HOUR;
    }

    static void pause(Scene scene) {
        Dice dice = scene.dice();
        if (scene.staging() == Staging.TIMEOUTS) {
            scene.append(new Step.Wait(dice.pick(List.of(5, 60, 180))));
        } else if (dice.has(Trait.PAUSE)) {
            scene.append(new Step.Wait(2));
        }
    }

    static long timeout(Scene scene) {
        Dice dice = scene.dice();
        if (scene.staging() == Staging.TIMEOUTS) {
            return dice.pick(List.of(1L, 30L, 300L, 300L));
        }
        return dice.shows(Trait.EDGE_NUMBER) ? dice.pick(EXTREMES) : dice.below(2) * HOUR;
    }

    /** A minimum idle time that no record reaches by waiting. */
    static long distantThreshold(Dice dice) {
        return dice.pick(THRESHOLDS);
    }

    /** For the TIME option. */
    static long date(Dice dice) {
        return dice.pick(dice.shows(Trait.EDGE_NUMBER) ? EXTREMES : DATES);
    }

    /** Runs a move, inside a transaction, in which ages and thresholds meet to the millisecond. */
    void exactly(Scene scene, Move move) {
        exactAge += 2 * HOUR;
        exact = true;
        move.make(scene);
        exact = false;
    }

    /** For the IDLE option of XCLAIM. */
    long age(Dice dice) {
        if (exact) {
            return exactAge;
        }
        return dice.shows(Trait.EDGE_NUMBER) ? dice.pick(EXTREMES) : dice.percent(10) ? 1 : dice.pick(AGES);
    }

    /** A minimum idle time. */
    long threshold(Scene scene) {
        Dice dice = scene.dice();
        if (exact) {
            return dice.percent(40) ? exactAge : dice.around(exactAge);
        } else if (dice.shows(Trait.EDGE_NUMBER)) {
            return dice.pick(EXTREMES);
        } else if (!dice.shows(Trait.MIN_IDLE)) {
            return 0;
        }
        return scene.staging().isLive() ? dice.between(1, 3) : dice.pick(THRESHOLDS);
    }

    /** Takes note of a step that is about to run on this state. */
    void foresee(Step step, Keyspace keyspace) {
        boolean copies =
                step instanceof Step.Command command ? command.name().equals("COPY") : !(step instanceof Step.Wait);
        if (copies) {
            orderHangsOnClock |= keyspace.values().keySet().stream()
                    .flatMap(key -> keyspace.stream(key).stream())
                    .flatMap(stream -> stream.groups().values().stream())
                    .anyMatch(Times::hasTiesOutOfOrder);
        } else if (step instanceof Step.Command command && command.name().equals("XCLAIM")) {
            orderHangsOnClock |= !Guard.all(command.words(), "IDLE", age -> age <= 0 || age >= MOMENT);
        }
    }

    /** A copy puts such records in order of ID, but only if the real clock too gave them one time. */
    private static boolean hasTiesOutOfOrder(Group group) {
        List<Pending> records = group.claimOrder();
        return IntStream.range(1, records.size()).anyMatch(i -> {
            Pending record = records.get(i);
            Pending previous = records.get(i - 1);
            return record.deliveryTime() == previous.deliveryTime()
                    && !DATES.contains(record.deliveryTime())
                    && record.id().isBelow(previous.id());
        });
    }

    boolean isSafeForClaimingRead(Scene scene, long threshold) {
        return (scene.staging().isLive() || !orderHangsOnClock) && isSafeThreshold(scene, threshold);
    }

    boolean isSafeAge(long age) {
        return age < MOMENT || age >= FUTURE || AGES.contains(age) || (exact && age == exactAge);
    }

    boolean isSafeThreshold(Scene scene, long threshold) {
        return scene.staging().isLive()
                || threshold <= 0
                || threshold >= FUTURE
                || THRESHOLDS.contains(threshold)
                || (exact && Math.abs(threshold - exactAge) <= 1);
    }
}

package dev.xcheck.generate.builder;

import dev.xcheck.model.Model;
import dev.xcheck.model.state.GroupView;
import dev.xcheck.model.state.PendingEntry;
import dev.xcheck.model.state.StreamId;
import dev.xcheck.script.Capability;
import dev.xcheck.script.Step;
import dev.xcheck.script.syntax.TimeRole;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Numbers of milliseconds. The ages that records are given and the thresholds that they are tested against lie an hour
 * or more apart, so it does not matter how fast a script runs. No number here or elsewhere in a script lies between
 * 2001 and {@link #FUTURE} as a date, so it does not matter when it runs either.
 */
public final class TimeArguments {
    /** In the year 3084. */
    public static final long FUTURE = 1L << 45;

    public static final long HOUR = 3_600_000;
    static final long MOMENT = 60_000;

    private static final List<Long> THRESHOLDS = List.of(HOUR, HOUR, HOUR, 3 * HOUR, 1L << 32);
    private static final List<Long> AGES = List.of(2 * HOUR, 2 * HOUR, 4 * HOUR, 1L << 31, 1L << 33);
    private static final List<Long> DATES = List.of(0L, 1L, 1_000L, 1L << 32, FUTURE);
    private static final List<Long> EXTREMES = List.of(0L, -1L, Long.MIN_VALUE, 1L << 62, Long.MAX_VALUE);

    /** An idle time that no earlier transaction has set. Only within the open one is it known to the millisecond. */
    private long exactAge = 4 * HOUR;

    private boolean exact;
    /** Whether some records may stand in either order for CLAIM, by whether the clock ticked between two steps. */
    private boolean orderDependsOnClock;

    public static boolean isFuture(StreamId id) {
        return Long.compareUnsigned(id.ms(), FUTURE) >= 0;
    }

    static boolean neverRunsOut(long timeout) {
        return timeout <= 0 || timeout >= HOUR;
    }

    public static void pause(ScriptBuilder builder) {
        Rng rng = builder.rng();
        if (builder.clientMode() == ClientMode.TIMEOUTS) {
            builder.append(new Step.Wait(rng.pick(List.of(5, 60, 180))));
        } else if (rng.has(SwarmFeature.PAUSE)) {
            builder.append(new Step.Wait(2));
        }
    }

    public static long timeout(ScriptBuilder builder) {
        Rng rng = builder.rng();
        if (builder.clientMode() == ClientMode.TIMEOUTS) {
            return rng.pick(List.of(1L, 30L, 300L, 300L));
        }
        return rng.shows(SwarmFeature.EDGE_NUMBER) ? rng.pick(EXTREMES) : rng.below(2) * HOUR;
    }

    /** A minimum idle time that no record reaches by waiting. */
    public static long distantThreshold(Rng rng) {
        return rng.pick(THRESHOLDS);
    }

    /** For the TIME option. */
    public static long date(Rng rng) {
        return rng.pick(rng.shows(SwarmFeature.EDGE_NUMBER) ? EXTREMES : DATES);
    }

    /** Generates steps inside a transaction, where idle times and thresholds match to the millisecond if they can. */
    public void exactly(ScriptBuilder builder, StepGenerator generator) {
        exactAge += 2 * HOUR;
        exact = builder.plan().can(Capability.EXACT_TIMES);
        generator.generate(builder);
        exact = false;
    }

    /** For the IDLE option of XCLAIM. */
    public long age(Rng rng) {
        if (exact) {
            return exactAge;
        }
        return rng.shows(SwarmFeature.EDGE_NUMBER) ? rng.pick(EXTREMES) : rng.percent(10) ? 1 : rng.pick(AGES);
    }

    /** A minimum idle time. */
    public long threshold(ScriptBuilder builder) {
        Rng rng = builder.rng();
        if (exact) {
            return rng.percent(40) ? exactAge : rng.around(exactAge);
        } else if (rng.shows(SwarmFeature.EDGE_NUMBER)) {
            return rng.pick(EXTREMES);
        } else if (!rng.shows(SwarmFeature.MIN_IDLE)) {
            return 0;
        }
        return agesInRealTime(builder) ? rng.between(1, 3) : rng.pick(THRESHOLDS);
    }

    /** Records a step that is about to run on this state. */
    void foresee(Step step, Model model) {
        boolean copies =
                step instanceof Step.Command command ? command.name().equals("COPY") : !(step instanceof Step.Wait);
        if (copies) {
            orderDependsOnClock |= model.streams()
                    .flatMap(stream -> stream.groups().values().stream())
                    .anyMatch(TimeArguments::hasTiesOutOfOrder);
        } else if (step instanceof Step.Command command) {
            orderDependsOnClock |= command.times(TimeRole.AGE).anyMatch(age -> age > 0 && age < MOMENT);
        }
    }

    /** Whether records with one delivery time are out of ID order. A reload sorts them if the real times tie too. */
    private static boolean hasTiesOutOfOrder(GroupView group) {
        List<PendingEntry> records = group.claimOrder();
        return IntStream.range(1, records.size()).anyMatch(i -> {
            PendingEntry record = records.get(i);
            PendingEntry previous = records.get(i - 1);
            return record.deliveryTime() == previous.deliveryTime()
                    && !DATES.contains(record.deliveryTime())
                    && record.id().isBelow(previous.id());
        });
    }

    private static boolean agesInRealTime(ScriptBuilder builder) {
        return builder.clientMode().isLive() && builder.plan().can(Capability.EXACT_TIMES);
    }

    boolean isClaimOrderKnown(ScriptBuilder builder) {
        return agesInRealTime(builder) || !orderDependsOnClock;
    }

    boolean isSafeAge(long age) {
        return age < MOMENT || age >= FUTURE || AGES.contains(age) || (exact && age == exactAge);
    }

    boolean isSafeThreshold(ScriptBuilder builder, long threshold) {
        return agesInRealTime(builder)
                || threshold <= 0
                || threshold >= FUTURE
                || THRESHOLDS.contains(threshold)
                || (exact && Math.abs(threshold - exactAge) <= 1);
    }
}

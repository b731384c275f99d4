package dev.xcheck.target.run;

import java.util.List;
import java.util.function.IntToLongFunction;

/**
 * Tells a leak from slack by ever longer rounds of the same script. A leak adds as much with every run. What a server
 * keeps for its connections comes and goes by a few kilobytes: it can rise in three rounds, but neither at one rate nor
 * in seven.
 */
final class LeakRate {
    static final int SMALLEST_ALLOCATION = 8;

    /** The runs in each round. No two are equal, so that two equal steps of slack do not give the same rate. */
    private static final List<Integer> ROUNDS = List.of(2, 8, 32, 40, 50, 60, 70);

    /** A round of this many runs or more ends the measuring, if its rate agrees with that of the round before. */
    private static final int FEWEST_RUNS = 32;

    /**
     * An allocator may round the same request in two ways, so two rates agree if they differ by one part in this many.
     */
    private static final int PRECISION = 16;

    private LeakRate() {}

    /**
     * Bytes for each run; 0 if the memory stops growing.
     *
     * @param growth runs the script so many times, and tells by how much the memory has grown
     */
    static long measure(IntToLongFunction growth) {
        long rate = 0;
        for (int runs : ROUNDS) {
            long earlier = rate;
            rate = growth.applyAsLong(runs) / runs;
            if (rate < SMALLEST_ALLOCATION) {
                return 0;
            }
            if (runs >= FEWEST_RUNS && Math.abs(rate - earlier) <= rate / PRECISION) {
                break;
            }
        }
        return rate;
    }
}

package dev.xcheck.target.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LeakRateTest {
    /** Redis 8.2.3 grows and shrinks by such amounts under scripts with several clients. */
    @ParameterizedTest
    @CsvSource({"1264, 1264, 2528, 1264", "208, 368, 896, 0", "2176, 2032, 328, 2544"})
    void slackThatGrowsInSeveralRoundsIsNoLeak(long first, long second, long third, long fourth) {
        assertThat(measure(0, first, second, third, fourth, 0)).isZero();
    }

    @Test
    void theSmallestLeakShowsThroughSlack() {
        assertThat(measure(8, 1264, 1264, 2528, 0, 0)).isEqualTo(8);
    }

    @Test
    void aLeakWhoseRoundsNeverAgreeIsStillOne() {
        assertThat(measure(100, 1264, -200, 2528, -2528, 1264, -1264, 1264)).isPositive();
    }

    @Test
    void aSteadyLeakNeedsNoLongRound() {
        List<Integer> rounds = new ArrayList<>();

        long rate = LeakRate.measure(runs -> {
            rounds.add(runs);
            return 24L * runs;
        });

        assertThat(rate).isEqualTo(24);
        assertThat(rounds).containsExactly(2, 8, 32);
    }

    private static long measure(long leakedByARun, long... slackByRound) {
        PrimitiveIterator.OfLong slack = LongStream.of(slackByRound).iterator();
        return LeakRate.measure(runs -> leakedByARun * runs + slack.nextLong());
    }
}

package dev.xcheck.result;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.result.ProgressSamples.Sample;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProgressSamplesTest {
    @Test
    void tenHoursFitInAHundredSamplesThatStayEvenlySpread() {
        ProgressSamples progress = ProgressSamples.NONE;
        for (int second = 0; second <= 36_000; second += 4) {
            progress = progress.then(second, second * 10L);
        }

        List<Sample> samples = progress.samples();
        assertThat(samples).hasSize(100).startsWith(new Sample(0, 0)).endsWith(new Sample(36_000, 360_000));
        for (int i = 1; i < samples.size(); i++) {
            assertThat(samples.get(i).seconds() - samples.get(i - 1).seconds()).isLessThan(36_000 / 40.0);
        }
    }

    @Test
    void shardsAddUpSideBySide() {
        ProgressSamples sum = ProgressSamples.sum(
                List.of(ProgressSamples.NONE.then(1, 10).then(3, 30), ProgressSamples.NONE.then(2, 5)));

        assertThat(sum.samples()).containsExactly(new Sample(1, 10), new Sample(2, 15), new Sample(3, 35));
    }
}

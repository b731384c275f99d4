package dev.xcheck.campaign;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.script.Script;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class TriageTest {
    @Test
    void whatATurnLeavesHalfShrunkEndsAtTheSameMinimum() {
        Script script = Script.of(
                "XADD k 5-0 a b",
                "XADD k 6-0 a b",
                "XLEN k",
                "XGROUP CREATE k crew 0",
                "XREADGROUP GROUP crew bob STREAMS k >",
                "XPENDING k crew",
                "XGROUP DELCONSUMER k crew bob");
        try (Workers workers = new Workers(PlantedTarget.with(Defects.CRASH_ON_DELETING_A_BUSY_CONSUMER), 1)) {
            Bench bench = new Bench(workers, Runs.options());
            Sighting crash = bench.show(script, bench.probes().profile()).get(0);
            AtomicInteger runs = new AtomicInteger();

            Triage.Result half = Triage.of(crash, bench, identity -> false, () -> runs.incrementAndGet() > 2)
                    .orElseThrow();
            Triage.Result resumed =
                    Triage.of(half.smallest(), bench, identity -> false).orElseThrow();
            Triage.Result atOnce = Triage.of(crash, bench, identity -> false).orElseThrow();

            assertThat(List.of(half.interrupted(), resumed.interrupted())).containsExactly(true, false);
            assertThat(resumed.smallest().script())
                    .isEqualTo(atOnce.smallest().script())
                    .isNotEqualTo(half.smallest().script());
        }
    }
}

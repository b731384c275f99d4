package dev.xcheck.campaign;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.xcheck.target.resp.Polling;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class RoundTriageTest {
    private final List<String> ended = new CopyOnWriteArrayList<>();

    @Test
    void leavesOnlyOneSlowTriageBesideTheRoundsAndFinishesIt() {
        try (RoundTriage triage = new RoundTriage(Optional.of(Duration.ofMillis(1)))) {
            triage.run(() -> {
                Polling.until(Duration.ofSeconds(30), () -> ended.contains("rounds"));
                ended.add("first");
            });
            triage.run(() -> {
                Polling.sleep(Duration.ofMillis(50));
                ended.add("second");
            });
            ended.add("rounds");
        }

        assertThat(ended).containsExactly("second", "rounds", "first");
    }

    @Test
    void losesNoErrorOfAnotherThread() {
        assertThatIllegalStateException().isThrownBy(() -> {
            try (RoundTriage triage = new RoundTriage(Optional.of(Duration.ofMillis(1)))) {
                triage.run(() -> {
                    throw new IllegalStateException();
                });
            }
        });
    }
}

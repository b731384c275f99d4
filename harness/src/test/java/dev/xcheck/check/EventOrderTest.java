package dev.xcheck.check;

import dev.xcheck.script.Script;
import dev.xcheck.script.ObservedEffects;
import java.util.ArrayList;
import dev.xcheck.target.TestServers;
import dev.xcheck.target.Runner;
import java.util.Set;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.call.Signal;
import dev.xcheck.oracle.Checkers;
import java.util.Collections;
import dev.xcheck.script.Trace;
import java.util.Optional;
import java.util.List;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The events check on traces of Redis 8.8.0, with two notifications of the last step exchanged. */
class EventOrderTest {
    @ParameterizedTest
    @CsvSource({"CLAIM 3600000, 1, 2, 0", "CLAIM 3600000, 0, 1, 1", "COUNT 1, 1, 2, 1"})
    void onlyAReaderThatTheTimerMayRetryCreatesItsConsumerAtAnyPlace(String option, int first, int second, int findings) {
        Script script = Script.of(
                "XADD s 1-0 f v",
                "XGROUP CREATE s g $",
                "@1 XREADGROUP GROUP g c BLOCK 0 " + option + " STREAMS s >",
                "XGROUP DELCONSUMER s g c",
                "XADD s MAXLEN 1 2-0 f v");
        try (Runner server = TestServers.target(TestServers.named("redis-8.8.0")).open()) {
            Trace trace = exchanging(first, second, server.run(script));

            assertThat(new Checkers(Set.of(CheckKind.EVENTS), ExactFidelity.PLAIN)
                            .check(trace, Profile.named("redis-8.8.0"))
                            .mismatches())
                    .hasSize(findings);
        }
    }

    private static Trace exchanging(int first, int second, Trace trace) {
        List<Trace.Exchange> exchanges = new ArrayList<>(trace.exchanges());
        Trace.Exchange last = exchanges.remove(exchanges.size() - 1);
        List<Signal.Notification> events = new ArrayList<>(last.effects().events().orElseThrow());
        assertThat(events).extracting(Signal.Notification::event).containsExactly("xadd", "xtrim", "xgroup-createconsumer");
        Collections.swap(events, first, second);
        ObservedEffects effects =
                new ObservedEffects(Optional.of(events), Optional.empty(), Optional.empty(), List.of(), Optional.empty());
        exchanges.add(new Trace.Exchange(last.reply(), last.woken(), last.state(), last.clock(), false, effects));
        return new Trace(trace.script(), exchanges, List.of(), Optional.empty());
    }
}

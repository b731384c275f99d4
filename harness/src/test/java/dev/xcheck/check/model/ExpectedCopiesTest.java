package dev.xcheck.check.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.check.ExactFidelity;
import dev.xcheck.check.Suppressions;
import dev.xcheck.model.Model;
import dev.xcheck.model.call.Outcome;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.PendingEntry;
import dev.xcheck.script.ModelRunner;
import dev.xcheck.script.RoundTrip;
import dev.xcheck.script.Script;
import dev.xcheck.script.Settings;
import dev.xcheck.script.Simulation;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ExpectedCopiesTest {
    private static final Profile PROFILE = Profile.named("redis-8.2.3");

    @Test
    void aReplicaKeepsTheTimeOfEachReaderThatOneStepHasServed() {
        Script script = Script.of(
                        "XGROUP CREATE s g 0 MKSTREAM",
                        "XGROUP CREATE s h 0",
                        "@1 XREADGROUP GROUP g c BLOCK 0 STREAMS s >",
                        "@2 XREADGROUP GROUP h c BLOCK 0 STREAMS s >",
                        "XADD s 1-0 f v")
                .withSettings(Settings.DEFAULT.withFinalChecks(Set.of(RoundTrip.REPLICA)));

        ModelChecker.Result checked =
                ModelChecker.check(tickingAtEachReading(script), PROFILE, ExactFidelity.PLAIN, new Suppressions());

        assertThat(checked.mismatches()).isEmpty();
        ExpectedCopies copies = checked.copies();
        assertThat(deliveryTimes(copies.of(RoundTrip.REPLICA, 4).model()))
                .doesNotHaveDuplicates()
                .isEqualTo(deliveryTimes(copies.primary()));
    }

    private static Trace tickingAtEachReading(Script script) {
        ModelRunner server = new ModelRunner(script, PROFILE);
        AtomicLong clock = new AtomicLong(Simulation.START);
        List<Bytes> dump = Bytes.list("XINFO", "STREAM", "s", "FULL", "COUNT", 0);
        List<Trace.Exchange> exchanges = new ArrayList<>();
        for (Step step : script.steps()) {
            long start = clock.get();
            Outcome outcome = server.play(step, clock::incrementAndGet);
            List<Trace.Observation> state = List.of(new Trace.Observation(dump, server.read(dump, clock.get())));
            exchanges.add(
                    new Trace.Exchange(outcome.reply(), outcome.woken(), state, new Trace.Span(start, clock.get())));
        }
        return new Trace(script, exchanges, List.of(), Optional.empty());
    }

    private static List<Long> deliveryTimes(Model model) {
        return model.keyspace().streamOrEmpty(Bytes.of("s")).groups().values().stream()
                .flatMap(group -> group.pending().values().stream())
                .map(PendingEntry::deliveryTime)
                .toList();
    }
}

package dev.xcheck.check;

import static dev.xcheck.target.Traces.withLast;
import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.model.call.Signal;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.oracle.Checkers;
import dev.xcheck.script.ObservedEffects;
import dev.xcheck.script.Script;
import dev.xcheck.script.Trace;
import dev.xcheck.target.Runner;
import dev.xcheck.target.TestServers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The checks of side effects on traces of Redis 8.8.0, with an effect of the last step falsified. */
class SideEffectTolerancesTest {
    @ParameterizedTest
    @CsvSource({"true, 1, 0", "true, 1000000, 1", "false, 1, 1"})
    void onlyAClockThatRunsOnMayPassOnAnotherTimeOfTheSameStep(boolean runsOn, long earlierBy, int findings) {
        Trace trace = run("XADD s 1-0 f v", "XGROUP CREATE s g 0", "XREADGROUP GROUP g c STREAMS s >");

        assertThat(check(
                        CheckKind.PROPAGATION,
                        new ExactFidelity(runsOn, false),
                        withLast(trace, last -> backdating(earlierBy, last))))
                .hasSize(findings);
    }

    @ParameterizedTest
    @CsvSource({"CLAIM 3600000, 1, 2, 0", "CLAIM 3600000, 0, 1, 1", "COUNT 1, 1, 2, 1"})
    void onlyAReaderThatTheTimerMayRetryCreatesItsConsumerAtAnyPlace(
            String option, int first, int second, int findings) {
        Trace trace = run(
                "XADD s 1-0 f v",
                "XGROUP CREATE s g $",
                "@1 XREADGROUP GROUP g c BLOCK 0 " + option + " STREAMS s >",
                "XGROUP DELCONSUMER s g c",
                "XADD s MAXLEN 1 2-0 f v");

        assertThat(check(
                        CheckKind.EVENTS,
                        ExactFidelity.PLAIN,
                        withLast(trace, last -> exchanging(first, second, last))))
                .hasSize(findings);
    }

    @ParameterizedTest
    @CsvSource({"FLUSHDB, 0", "DEBUG RELOAD, 0", "XTRIM s MAXLEN 0, 1", "XLEN s, 1"})
    void onlyAStepThatEmptiesADatabaseMayInvalidateEveryKey(String step, int findings) {
        ObservedEffects everything = new ObservedEffects(
                Optional.empty(),
                Optional.of(new ObservedEffects.Invalidated(Set.of(), true)),
                Optional.empty(),
                List.of(),
                Optional.empty());

        assertThat(check(
                        CheckKind.INVALIDATION,
                        ExactFidelity.PLAIN,
                        withLast(run("XADD s 1-0 f v", step), last -> having(everything, last))))
                .hasSize(findings);
    }

    @ParameterizedTest
    @CsvSource({"s, 0", "t, 1"})
    void onlyAReaderOfItsOwnKeyLetsAStepPassItsCommandsOnOutsideOneTransaction(String awaited, int findings) {
        Trace trace = run(
                "XADD s 1-0 f v",
                "XADD s 2-0 f v",
                "XGROUP CREATE s g 0",
                "@1 XREAD BLOCK 0 STREAMS " + awaited + " $",
                "XREADGROUP GROUP g c STREAMS s >");

        assertThat(check(
                        CheckKind.PROPAGATION,
                        ExactFidelity.PLAIN,
                        withLast(trace, SideEffectTolerancesTest::unframed)))
                .hasSize(findings);
    }

    private static Trace.Exchange unframed(Trace.Exchange step) {
        List<List<Bytes>> commands = step.effects().propagated().orElseThrow().commands().stream()
                .filter(words -> words.size() > 1)
                .toList();
        return having(
                new ObservedEffects(
                        Optional.empty(),
                        Optional.empty(),
                        Optional.of(new ObservedEffects.Propagated(commands, OptionalLong.empty())),
                        List.of(),
                        Optional.empty()),
                step);
    }

    private static Trace.Exchange having(ObservedEffects effects, Trace.Exchange step) {
        return new Trace.Exchange(step.reply(), step.woken(), step.state(), step.clock(), false, effects);
    }

    private static Trace.Exchange exchanging(int first, int second, Trace.Exchange step) {
        List<Signal.Notification> events =
                new ArrayList<>(step.effects().events().orElseThrow());
        assertThat(events)
                .extracting(Signal.Notification::event)
                .containsExactly("xadd", "xtrim", "xgroup-createconsumer");
        Collections.swap(events, first, second);
        ObservedEffects effects = new ObservedEffects(
                Optional.of(events), Optional.empty(), Optional.empty(), List.of(), Optional.empty());
        return having(effects, step);
    }

    /** The step has taken a millisecond longer, and passes its records on with an earlier time. */
    private static Trace.Exchange backdating(long millis, Trace.Exchange step) {
        List<List<Bytes>> commands = new ArrayList<>();
        for (List<Bytes> sent : step.effects().propagated().orElseThrow().commands()) {
            List<Bytes> words = new ArrayList<>(sent);
            int time = words.indexOf(Bytes.of("TIME")) + 1;
            if (time > 0) {
                words.set(time, Bytes.of(words.get(time).integer().orElseThrow() - millis));
            }
            commands.add(words);
        }
        ObservedEffects effects = new ObservedEffects(
                Optional.empty(),
                Optional.empty(),
                Optional.of(new ObservedEffects.Propagated(commands, OptionalLong.empty())),
                List.of(),
                Optional.empty());
        Trace.Span clock =
                new Trace.Span(step.clock().earliest() - 1, step.clock().latest());
        return new Trace.Exchange(step.reply(), step.woken(), step.state(), clock, false, effects);
    }

    private static Trace run(String... steps) {
        try (Runner server =
                TestServers.target(TestServers.named("redis-8.8.0")).open()) {
            return server.run(Script.of(steps));
        }
    }

    private static List<Mismatch> check(CheckKind check, Fidelity fidelity, Trace trace) {
        return new Checkers(Set.of(check), fidelity)
                .check(trace, Profile.named("redis-8.8.0"))
                .mismatches();
    }
}

package dev.xcheck.check;

import static dev.xcheck.target.Traces.withLast;
import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.model.call.Signal;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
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
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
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
    @CsvSource({
        "XREADGROUP GROUP h c BLOCK 0 STREAMS s >, 0",
        "XREAD BLOCK 0 STREAMS s $, 1",
        "XREADGROUP GROUP h c BLOCK 0 STREAMS t >, 1"
    })
    void onlyAGroupsReaderOfTheSameKeyLetsAStepPassItsCommandsOnOutsideOneTransaction(String read, int findings) {
        Trace trace = run(
                "XADD s 1-0 f v",
                "XADD s 2-0 f v",
                "XGROUP CREATE s g 0",
                "XGROUP CREATE s h $",
                "XGROUP CREATE t h $ MKSTREAM",
                "@1 " + read,
                "XREADGROUP GROUP g c STREAMS s >");

        assertThat(check(
                        CheckKind.PROPAGATION,
                        ExactFidelity.PLAIN,
                        withLast(trace, SideEffectTolerancesTest::unframed)))
                .hasSize(findings);
    }

    @Test
    void aTrimMustBePassedOnAsAnExactOne() {
        Trace trace = run("XADD s 1-0 f v", "XTRIM s MAXLEN ~ 0");
        ObservedEffects verbatim = new ObservedEffects(
                Optional.empty(),
                Optional.empty(),
                Optional.of(new ObservedEffects.Propagated(
                        List.of(Bytes.list("XTRIM", "s", "MAXLEN", "~", 0)), OptionalLong.empty())),
                List.of(),
                Optional.empty());

        assertThat(check(CheckKind.PROPAGATION, ExactFidelity.PLAIN, trace)).isEmpty();
        assertThat(check(CheckKind.PROPAGATION, ExactFidelity.PLAIN, withLast(trace, last -> having(verbatim, last))))
                .hasSize(1);
    }

    @Test
    void aKeyMustBeSaidToHaveExpiredBeforeItIsMadeAgain() {
        Trace trace = run("XADD s 1-0 f v", "PEXPIRE s 1", "!wait 5", "XADD s 2-0 f v");

        assertThat(check(CheckKind.EVENTS, ExactFidelity.PLAIN, trace)).isEmpty();
        assertThat(check(
                        CheckKind.EVENTS,
                        ExactFidelity.PLAIN,
                        withLast(trace, last -> notifying(last, Collections::reverse))))
                .hasSize(1);
    }

    @Test
    void theLastStepsAreCheckedThoughATimerMayStillRetryAReader() {
        Trace trace = run(
                "XGROUP CREATE s g $ MKSTREAM",
                "@1 XREADGROUP GROUP g c BLOCK 0 CLAIM 10 STREAMS s >",
                "!wait 50",
                "XADD t 1-0 f v");
        Function<String, List<Mismatch>> withSurplusOn = key -> check(
                CheckKind.EVENTS,
                ExactFidelity.PLAIN,
                withLast(
                        trace,
                        last -> notifying(
                                last,
                                events -> events.add(
                                        new Signal.Notification(0, "xgroup-createconsumer", Bytes.of(key))))));

        assertThat(withSurplusOn.apply("s")).isEmpty();
        assertThat(withSurplusOn.apply("t")).hasSize(1);
        assertThat(check(CheckKind.EVENTS, ExactFidelity.PLAIN, withLast(trace, last -> notifying(last, List::clear))))
                .hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"1, 0", "-4000, 1"})
    void memoryUsageMayFallAsFarAsItLikesButNotBelowZero(long size, int findings) {
        Trace trace = withLast(run("XADD s 1-0 f v", "XDEL s 1-0"), last -> {
            ObservedEffects.Usage usage = last.effects().usage().orElseThrow();
            Trace.Observation after = new Trace.Observation(usage.after().query(), new Reply.Int(size));
            return having(
                    new ObservedEffects(
                            Optional.empty(),
                            Optional.empty(),
                            Optional.empty(),
                            List.of(),
                            Optional.of(new ObservedEffects.Usage(usage.before(), after))),
                    last);
        });

        assertThat(check(CheckKind.MEMORY, ExactFidelity.PLAIN, trace)).hasSize(findings);
    }

    private static Trace.Exchange notifying(Trace.Exchange step, Consumer<List<Signal.Notification>> change) {
        List<Signal.Notification> events =
                new ArrayList<>(step.effects().events().orElseThrow());
        change.accept(events);
        return having(
                new ObservedEffects(
                        Optional.of(events), Optional.empty(), Optional.empty(), List.of(), Optional.empty()),
                step);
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
        assertThat(step.effects().events().orElseThrow())
                .extracting(Signal.Notification::event)
                .containsExactly("xadd", "xtrim", "xgroup-createconsumer");
        return notifying(step, events -> Collections.swap(events, first, second));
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

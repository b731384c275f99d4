package dev.xcheck.check;

import static dev.xcheck.target.Traces.replacing;
import static dev.xcheck.target.Traces.withLast;
import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.check.model.ModelChecker;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Trigger;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.oracle.Checkers;
import dev.xcheck.script.ObservedEffects;
import dev.xcheck.script.ReplyPath;
import dev.xcheck.script.RoundTrip;
import dev.xcheck.script.Script;
import dev.xcheck.script.Trace;
import dev.xcheck.target.Runner;
import dev.xcheck.target.TestServers;
import dev.xcheck.target.Traces;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a right server may do by chance, shown by Redis 8.8.0 or made from its traces. None of it is a finding. */
class RareInterleavingsTest {
    private static final String GROUPS = "XGROUP CREATE s g $ MKSTREAM;XGROUP CREATE t g $ MKSTREAM;";
    private static final Profile RELEASED = Profile.named("redis-8.8.0");

    private static Runner server;

    @BeforeAll
    static void start() {
        server = TestServers.target(TestServers.named("redis-8.8.0")).open();
    }

    @AfterAll
    static void stop() {
        if (server != null) {
            server.close();
        }
    }

    @Test
    void theClockMayTickBeforeAReloadWakesAReaderByItsSecondKey() {
        Trace trace = run(
                GROUPS
                        + "@1 XREADGROUP GROUP g a BLOCK 0 STREAMS s t > >;@2 XREADGROUP GROUP g b BLOCK 0 STREAMS s >;DEBUG RELOAD");

        assertThat(check(withLast(trace, reload -> {
                    long now = reload.clock().latest();
                    UnaryOperator<Reply> seen = dump -> replacing(
                            "seen-time",
                            dump,
                            consumer ->
                                    ReplyPath.field(consumer, "name").equals(Optional.of(new Reply.Bulk(Bytes.of("a"))))
                                            ? now + 1
                                            : now);
                    return showing(reload, seen, new Trace.Span(now, now + 1));
                })))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"2, true", "4, false"})
    void aProducerWithNoIdMayBeSweptJustBeforeTheNextIsRefused(long producers, boolean isRight) {
        Trace trace = run(
                "XADD s 18446744073709551615-18446744073709551614 f v;XADD s IDMPAUTO p * f v;XADD s IDMPAUTO q * f v;XADD s IDMPAUTO r * f v");

        assertThat(check(withLast(
                                trace,
                                add -> showing(
                                        add,
                                        dump -> replacing("pids-tracked", dump, stream -> producers),
                                        add.clock())))
                        .isEmpty())
                .isEqualTo(isRight);
    }

    @Test
    void aReloadsReadersMayCreateTheirConsumersInEitherOrder() {
        String steps =
                "XGROUP CREATE %1$s g $ MKSTREAM;XGROUP CREATE %2$s g $ MKSTREAM;@1 XREADGROUP GROUP g c BLOCK 0 STREAMS %1$s >;"
                        + "@2 XREADGROUP GROUP g c BLOCK 0 STREAMS %2$s >;XGROUP DELCONSUMER %1$s g c;XGROUP DELCONSUMER %2$s g c;DEBUG RELOAD";
        Set<Character> first = new HashSet<>();
        for (int i = 0; i < 64 && first.size() < 2; i++) {
            Trace trace = run(steps.formatted("s" + i, "t" + i));
            trace.exchanges().get(6).effects().events().orElseThrow().stream()
                    .filter(event -> event.event().equals("xgroup-createconsumer"))
                    .limit(1)
                    .forEach(event -> first.add(event.key().chars().charAt(0)));

            assertThat(check(trace)).isEmpty();
        }
        assertThat(first).containsExactlyInAnyOrder('s', 't');
    }

    @ParameterizedTest
    @CsvSource({"BLOCK 0, 0", "COUNT 1, 1"})
    void aReaderMayBlockAndClaimWithinOneStep(String option, int findings) {
        Trace trace = run(
                "XGROUP CREATE s g 0 MKSTREAM;XADD s 1-0 f v;XREADGROUP GROUP g c STREAMS s >;!wait 30;@1 XREADGROUP GROUP g d "
                        + option + " CLAIM 20 STREAMS s >");

        assertThat(check(withLast(trace, read -> {
                    List<List<Bytes>> unframed = read.effects().propagated().orElseThrow().commands().stream()
                            .filter(words -> words.size() > 1)
                            .toList();
                    List<List<Bytes>> sent = Stream.concat(
                                    Stream.of(Bytes.list("XGROUP", "CREATECONSUMER", "s", "g", "d")), unframed.stream())
                            .toList();
                    ObservedEffects effects = new ObservedEffects(
                            Optional.empty(),
                            Optional.empty(),
                            Optional.of(new ObservedEffects.Propagated(sent, OptionalLong.empty())),
                            List.of(),
                            Optional.empty());
                    return new Trace.Exchange(
                            read.reply(),
                            read.woken(),
                            read.state(),
                            new Trace.Span(
                                    read.clock().earliest() - 1, read.clock().latest()),
                            false,
                            effects);
                })))
                .hasSize(findings);
    }

    @Test
    void aKeyMayBeRestoredWhileATimerIsDue() {
        assertThat(
                        check(
                                run(
                                        "XADD t 1-0 f v;XGROUP CREATE s g $ MKSTREAM;@1 XREADGROUP GROUP g c BLOCK 0 CLAIM 20 STREAMS s >;!wait 30;!restore t;CLIENT UNBLOCK 1")))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"XADD s 2-0 f v", "XADD s 2-0 f v;SELECT 1", "!restore s"})
    void aKeyMayExpireJustBeforeAStep(String steps) {
        Trace waited = run("XADD s 1-0 f v;PEXPIRE s 200;!wait 250;" + steps);
        List<Trace.Exchange> exchanges = new ArrayList<>(waited.exchanges());
        Trace.Exchange wait = exchanges.remove(2);
        Trace.Exchange next = exchanges.get(2);
        Trace.Span stalled =
                new Trace.Span(wait.clock().earliest(), next.clock().latest());
        exchanges.set(2, new Trace.Exchange(next.reply(), List.of(), next.state(), stalled));
        Script script = Script.of(("XADD s 1-0 f v;PEXPIRE s 200;" + steps).split(";", -1));

        assertThat(check(new Trace(script, exchanges, List.of(), Optional.empty())))
                .isEmpty();
    }

    @Test
    void aTriggerIsNotedAfterACopyInWhichATimerMayHaveActed() {
        Trace trace = run("XADD t 1-0 f v;PEXPIRE t 30000;!restore t;"
                + "XADD s 1-0 f v;XADD s 2-0 f v;XDEL s 2-0;XTRIM s MINID 2-0;!restore s");
        List<Trace.Exchange> exchanges = new ArrayList<>(trace.exchanges());
        Trace.Exchange restore = exchanges.get(2);
        Trace.Span stalled =
                new Trace.Span(restore.clock().earliest(), restore.clock().latest() + 40_000);
        exchanges.set(2, new Trace.Exchange(restore.reply(), List.of(), restore.state(), stalled));

        ModelChecker.Result result = ModelChecker.check(
                new Trace(trace.script(), exchanges, trace.copies(), trace.fault()),
                RELEASED,
                ExactFidelity.PLAIN,
                new Suppressions());

        assertThat(result.steps()).isEqualTo(2);
        assertThat(result.triggered()).extracting(TriggerHit::trigger).contains(Trigger.EMPTIED_NODE);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            40000, pel-count, 0,     true
            40000, length,    0,     false
            20000, pel-count, 0,     false
            20000, seen-time, 0,     true
            20000, seen-time, 1,     false
            20000, seen-time, -25000, false
            """)
    void aMigrationMayChangeOnlyWhatARetryInItsTimeCan(long duration, String field, long fromEnd, boolean isRight) {
        Trace trace = server.run(Traces.withFinalChecks(
                Script.of(
                        "XADD s 1-0 f v",
                        "XGROUP CREATE s g 0",
                        "XREADGROUP GROUP g c STREAMS s >",
                        "@1 XREADGROUP GROUP g c BLOCK 0 CLAIM 30000 STREAMS s >",
                        "XGROUP CREATE {s}t g $ MKSTREAM",
                        "@2 XREADGROUP GROUP g c BLOCK 0 CLAIM 10000 STREAMS {s}t >"),
                RoundTrip.MIGRATE));
        Trace.Copy copy = trace.copies().get(0);
        long end = trace.exchanges().get(5).clock().latest() + duration;
        List<Trace.Observation> changed = copy.copied().stream()
                .map(dump -> dump.query().get(2).is("s")
                        ? new Trace.Observation(dump.query(), replacing(field, dump.reply(), holder -> end + fromEnd))
                        : dump)
                .toList();
        List<Trace.Copy> copies =
                List.of(new Trace.Copy(copy.roundTrip(), copy.step(), copy.original(), changed, end, copy.readers()));

        assertThat(check(new Trace(trace.script(), trace.exchanges(), copies, Optional.empty()))
                        .isEmpty())
                .isEqualTo(isRight);
    }

    @Test
    @Tag("slow")
    void aKilledServerMayAddADuplicateAtTheTimeOfItsLoad() {
        assertThat(
                        check(
                                run(
                                        "XADD s 1-0 f v;XCFGSET s IDMP-DURATION 3;XADD s IDMPAUTO p * f v;!restore s;XADD s IDMPAUTO p * f v;!wait 3000;!kill")))
                .isEmpty();
    }

    private static Trace.Exchange showing(Trace.Exchange step, UnaryOperator<Reply> change, Trace.Span clock) {
        List<Trace.Observation> state = step.state().stream()
                .map(dump -> new Trace.Observation(dump.query(), change.apply(dump.reply())))
                .toList();
        return new Trace.Exchange(step.reply(), step.woken(), state, clock);
    }

    private static Trace run(String steps) {
        return server.run(Script.of(steps.split(";", -1)));
    }

    private static List<Mismatch> check(Trace trace) {
        return new Checkers(EnumSet.allOf(CheckKind.class), ExactFidelity.PLAIN)
                .check(trace, RELEASED)
                .mismatches();
    }
}

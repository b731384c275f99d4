package dev.xcheck.check.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.check.CheckKind;
import dev.xcheck.check.DifferenceKind;
import dev.xcheck.check.Evidence;
import dev.xcheck.check.ExactFidelity;
import dev.xcheck.check.Mismatch;
import dev.xcheck.check.Severity;
import dev.xcheck.check.Signature;
import dev.xcheck.check.StreamSnapshot;
import dev.xcheck.check.Suppressions;
import dev.xcheck.model.call.Choices;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.oracle.Checkers;
import dev.xcheck.script.ModelRunner;
import dev.xcheck.script.ReplyPath;
import dev.xcheck.script.Script;
import dev.xcheck.script.StateQueries;
import dev.xcheck.script.Trace;
import dev.xcheck.target.Runner;
import dev.xcheck.target.TestServers;
import dev.xcheck.target.Traces;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.PrimitiveIterator;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Most traces are made by the model, since no real server's clock can be made to tick at a chosen command. */
class OlderServersTest {
    private static final Profile RELEASED = Profile.named("redis-7.0");
    private static final Trace.Span BRACKET = new Trace.Span(1_000_000, 1_000_002);
    private static final Checkers ALL = new Checkers(EnumSet.allOf(CheckKind.class), new ExactFidelity(true, false));
    private static final Checkers INVARIANTS = new Checkers(Set.of(CheckKind.INVARIANT), ExactFidelity.PLAIN);
    private static final String GROUP = "XADD s 1-0 f v;XADD s 2-0 f v;XADD s 3-0 f v;XGROUP CREATE s g 0;";
    private static final String THREE_READS = GROUP + "MULTI;XREADGROUP GROUP g a COUNT 1 STREAMS s >;"
            + "XREADGROUP GROUP g b COUNT 1 STREAMS s >;XREADGROUP GROUP g c STREAMS s >;EXEC";

    @Test
    void eachCommandOfATransactionMayStoreAnotherTimeWithinTheBracket() {
        assertThat(ALL.check(trace(THREE_READS, 0, 0, 1, 2), RELEASED).mismatches())
                .isEmpty();
    }

    @Test
    void notSoOnAServerWhoseClockStandsStill() {
        assertThat(new Checkers(EnumSet.allOf(CheckKind.class), ExactFidelity.PLAIN)
                        .check(trace(THREE_READS, 0, 0, 1, 2), RELEASED)
                        .mismatches())
                .extracting(mismatch -> mismatch.signature().field())
                .containsExactly("delivery-time", "seen-time");
    }

    @Test
    void aStoredTimeOutsideTheBracketIsWrong() {
        assertThat(ALL.check(trace(THREE_READS, 0, 0, 1, 3), RELEASED).mismatches())
                .extracting(mismatch -> mismatch.signature().field())
                .containsExactly("delivery-time", "seen-time");
    }

    @Test
    void aLongScriptHoldsATimeThatItsDumpsLeftOutToTheWidthOfTheBracket() {
        String steps = "XADD s 1-* f v;".repeat(13) + "XGROUP CREATE s g 0;XREADGROUP GROUP g a COUNT 10 STREAMS s >;"
                + "MULTI;" + "XREADGROUP GROUP g a COUNT 1 STREAMS s >;".repeat(3) + "EXEC"
                + ";XLEN s".repeat(StateQueries.LONG_SCRIPT);

        assertThat(ALL.check(trace(steps, 0, 0, 1, 2), RELEASED).mismatches()).isEmpty();
        assertThat(ALL.check(trace(steps, 0, 0, 5, 2), RELEASED).mismatches())
                .extracting(mismatch -> mismatch.signature().field())
                .containsExactly("delivery-time");
    }

    @Test
    void aReloadMayWakeTheReadersOfTwoKeysInEitherOrder() {
        String waiting = "XGROUP CREATE s g 0 MKSTREAM;XGROUP CREATE t g 0 MKSTREAM;"
                + "@1 XREADGROUP GROUP g c BLOCK 0 STREAMS s >;@2 XREADGROUP GROUP g c BLOCK 0 STREAMS t >;";
        Profile newer = Profile.named("redis-8.8");
        Trace trace = trace(newer, waiting + "DEBUG RELOAD", 0, 1, 0);

        assertThat(Interleaving.storedTimes(trace.exchanges().get(4), BRACKET)).hasSize(2);
        assertThat(new Checkers(EnumSet.allOf(CheckKind.class), ExactFidelity.PLAIN)
                        .check(trace, newer)
                        .mismatches())
                .isEmpty();
    }

    @Test
    void aRealReloadServesAReaderFromWhicheverOfItsKeysComesFirstInTheHashTable() {
        String steps = "XADD %1$s 1-0 f v;XGROUP CREATE %1$s g 0;XDEL %1$s 1-0;COPY %1$s %2$s;"
                + "@1 XREADGROUP GROUP g c BLOCK 0 STREAMS %1$s %2$s > >;DEBUG RELOAD";
        Set<Character> serving = new HashSet<>();
        try (Runner server =
                TestServers.target(TestServers.named("redis-7.0.15")).open()) {
            for (int i = 0; i < 64 && serving.size() < 2; i++) {
                Trace trace =
                        server.run(Script.of(steps.formatted("s" + i, "t" + i).split(";", -1)));
                Reply read = trace.exchanges().get(5).woken().get(0).reply();
                serving.add(((Reply.Bulk) read.items().get(0).items().get(0))
                        .value()
                        .chars()
                        .charAt(0));

                assertThat(ALL.check(trace, RELEASED).mismatches()).isEmpty();
            }
        }
        assertThat(serving).containsExactlyInAnyOrder('s', 't');
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "XADD %1$s 1-0 f v;XGROUP CREATE %1$s g $;XGROUP CREATE %2$s g 0 MKSTREAM;@1 XREADGROUP GROUP g c BLOCK 0 STREAMS %1$s >;"
                        + "@2 XREADGROUP GROUP g d BLOCK 0 STREAMS %1$s %2$s > >;XGROUP SETID %1$s g 0;DEBUG RELOAD",
                "XGROUP CREATE %1$s g 0 MKSTREAM;XGROUP CREATE %2$s g 0 MKSTREAM;XGROUP CREATE %3$s g 0 MKSTREAM;"
                        + "@1 XREADGROUP GROUP g c BLOCK 0 STREAMS %1$s %2$s > >;@2 XREADGROUP GROUP g d BLOCK 0 STREAMS %1$s %3$s > >;DEBUG RELOAD;XADD %1$s 1-0 f v"
            })
    void aKeyWithNothingToReadMayDecideWhichReaderIsServedAtARealReloadOrAfterIt(String steps) {
        Set<Integer> served = new HashSet<>();
        try (Runner server =
                TestServers.target(TestServers.named("redis-8.8.0")).open()) {
            for (int i = 0; i < 64 && served.size() < 2; i++) {
                Trace trace = server.run(
                        Script.of(steps.formatted("s" + i, "t" + i, "u" + i).split(";", -1)));
                served.add(trace.exchanges().get(6).woken().get(0).client());

                assertThat(ALL.check(trace, Profile.named("redis-8.8.0")).mismatches())
                        .isEmpty();
            }
        }
        assertThat(served).containsExactlyInAnyOrder(1, 2);
    }

    @Test
    void aTickWithinATransactionCanMakeARecordIdleEnough() {
        String steps = GROUP + "MULTI;XCLAIM s g a 0 1-0 FORCE IDLE 500;XCLAIM s g b 501 1-0;EXEC";
        Trace trace = trace(steps, 0, 0, 1);

        assertThat(trace.exchanges().get(7).reply().orElseThrow().items().get(1).items())
                .hasSize(1);
        assertThat(ALL.check(trace, RELEASED).mismatches()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"true, 1, 0", "true, 3, 1", "false, 1, 1"})
    void aTransactionMayShowAnotherTimeOnlyWithinTheBracketOfAClockThatRunsOn(boolean runsOn, int later, int findings) {
        String steps = GROUP + "MULTI;XREADGROUP GROUP g a COUNT 1 STREAMS s >;XINFO STREAM s FULL;EXEC";
        Trace trace = Traces.withLast(
                trace(steps, 0, 0, 0),
                exchange -> new Trace.Exchange(
                        exchange.reply()
                                .map(reply ->
                                        Traces.replacing("seen-time", reply, consumer -> BRACKET.earliest() + later)),
                        List.of(),
                        exchange.state(),
                        exchange.clock()));

        assertThat(new Checkers(Set.of(CheckKind.REPLY), new ExactFidelity(runsOn, false))
                        .check(trace, RELEASED)
                        .mismatches())
                .hasSize(findings);
    }

    @ParameterizedTest
    @CsvSource({"s, 0", "copy, 0", "other, 1"})
    void aStepThatOnlyADefectLetsThroughExcusesViolationsOnItsKeyAndItsCopiesAlone(String key, int left) {
        String steps =
                "XADD s 2-0 f v;XDEL s 2-0;XSETID s 1-0;XADD s 3-0 f v;XADD other 3-0 f v;COPY s copy;XLEN " + key;
        Trace trace = trace(steps, 0);
        Trace.Observation dump = trace.exchanges().get(6).state().stream()
                .filter(observation -> StreamSnapshot.isWhole(observation)
                        && observation.query().get(2).equals(Bytes.of(key)))
                .findFirst()
                .orElseThrow();
        Evidence.Printed any = Evidence.Printed.described("any");
        Mismatch violation = new Mismatch(
                new Signature(CheckKind.INVARIANT, "length", "XLEN", new DifferenceKind.Other("any")),
                Severity.COUNTER,
                "any",
                6,
                new Evidence(dump.query(), ReplyPath.WHOLE.then("length"), any, any, ""));

        assertThat(ImitatedViolations.without(List.of(violation), trace, RELEASED, new Suppressions()))
                .hasSize(left);
    }

    @Test
    void aPromiseThatAnImitatedDefectBreaksIsLeftToThatDefect() {
        Trace trace = trace(GROUP + "XREADGROUP GROUP g c COUNT 1 STREAMS s >;XTRIM s MAXLEN 1", 0);

        assertThat(INVARIANTS.check(trace, RELEASED).mismatches()).isEmpty();
        assertThat(INVARIANTS.check(trace, RELEASED.withoutDefects()).mismatches())
                .hasSize(1);
    }

    @Test
    void aPromiseThatNoImitatedDefectBreaksIsReported() {
        Trace trace = trace(GROUP + "XREADGROUP GROUP g c COUNT 1 STREAMS s >;XCLAIM s g c 0 LASTID 3-0", 0);

        assertThat(INVARIANTS
                        .check(trace, RELEASED.with(Quirk.LASTID_STALE_LAG, false))
                        .mismatches())
                .hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            XGROUP CREATE t g 0 MKSTREAM ENTRIESREAD 7                       | 1
            XGROUP CREATE s h 0 ENTRIESREAD 0; XGROUP SETID s h $ ENTRIESREAD 3 | 1
            XGROUP CREATE s h $ ENTRIESREAD 1                                | 1
            XGROUP SETID s g 1-0 ENTRIESREAD 1                               | 1
            XGROUP SETID s g 1-0 ENTRIESREAD 0; XGROUP SETID s g 1-0 ENTRIESREAD 1 | 1
            XSETID s 3-0 ENTRIESADDED 3                                      | 1
            XGROUP SETID s g 1-0 ENTRIESREAD 0                               | 0
            XSETID s 3-0 ENTRIESADDED 9                                      | 0
            """)
    void onlyAnUntrueCountOfItsOwnFreesAGroupFromTheLagInvariant(String dictating, int violations) {
        Trace trace = trace(
                GROUP + "XREADGROUP GROUP g c COUNT 1 STREAMS s >;" + dictating + ";XCLAIM s g c 0 LASTID 3-0", 0);

        assertThat(INVARIANTS
                        .check(trace, RELEASED.with(Quirk.LASTID_STALE_LAG, false))
                        .mismatches())
                .filteredOn(violation -> violation.signature().kind().words().equals("lag-is-the-backlog"))
                .hasSize(violations);
    }

    private static Trace trace(String steps, long... offsets) {
        return trace(RELEASED, steps, offsets);
    }

    /** The readings of EXEC, or else of the last step, lie so many milliseconds into the bracket. No other's do. */
    private static Trace trace(Profile profile, String steps, long... offsets) {
        Script script = Script.of(steps.split(";", -1));
        ModelRunner server = new ModelRunner(script, profile);
        List<List<List<Bytes>>> dumps = StateQueries.of(script, StateQueries.XINFO_FULL);
        List<Trace.Exchange> exchanges = new ArrayList<>();
        int timed = steps.contains("EXEC") ? List.of(steps.split(";", -1)).indexOf("EXEC") : dumps.size() - 1;
        for (int i = 0; i < dumps.size(); i++) {
            long otherwise = i < timed ? 1_000 : 2_000_000;
            Trace.Span clock = i == timed ? BRACKET : new Trace.Span(otherwise, otherwise);
            PrimitiveIterator.OfLong readings = (i == timed ? LongStream.of(offsets) : LongStream.of(0)).iterator();
            Choices ticking = new Choices() {
                @Override
                public long now() {
                    return clock.earliest() + readings.nextLong();
                }

                @Override
                public long nowInTransaction(long atExec) {
                    return now();
                }
            };
            exchanges.add(new Trace.Exchange(
                    server.play(script.steps().get(i), ticking).reply(),
                    List.of(),
                    dumps.get(i).stream()
                            .map(query -> new Trace.Observation(query, server.read(query, clock.latest())))
                            .toList(),
                    clock));
        }
        return new Trace(script, exchanges, List.of(), Optional.empty());
    }
}

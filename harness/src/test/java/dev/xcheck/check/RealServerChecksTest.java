package dev.xcheck.check;

import static dev.xcheck.campaign.Defects.changing;
import static dev.xcheck.target.Traces.withLast;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.model.call.Lua;
import dev.xcheck.model.call.WokenClient;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.oracle.Checkers;
import dev.xcheck.script.ObservedEffects;
import dev.xcheck.script.RoundTrip;
import dev.xcheck.script.Script;
import dev.xcheck.script.Settings;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import dev.xcheck.target.Runner;
import dev.xcheck.target.TestServers;
import dev.xcheck.text.EnumNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The copy and blocking checks on traces of Redis 8.2.3: as they are, or with one value falsified. */
class RealServerChecksTest {
    private static final Profile AS_RELEASED = Profile.named("redis-8.2.3");
    private static final String PENDING =
            "XADD s 1 f v; XADD s 2 f v; XGROUP CREATE s g 0; XREADGROUP GROUP g c STREAMS s >; ";
    private static final String BLOCKED =
            "XGROUP CREATE s g $ MKSTREAM; @1 XREADGROUP GROUP g c BLOCK %d STREAMS s >; ";

    private static Runner server;

    @BeforeAll
    static void start() {
        server = TestServers.target(TestServers.named("redis-8.2.3")).open();
    }

    @AfterAll
    static void stop() {
        if (server != null) {
            server.close();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            REPLICA | !wait 3; XREADGROUP GROUP g c STREAMS s 0
            AOF     | !wait 3; XREADGROUP GROUP g c STREAMS s 0
            AOF     | !wait 3; CONFIG SET stream-node-max-entries 1; XADD s 3 f v
            AOF     | !wait 3; XACK s g 1; CONFIG SET stream-node-max-entries 1; XTRIM s MAXLEN 1 ACKED
            REPLICA | !wait 3; XCLAIM s g c 0 1 RETRYCOUNT 9223372036854775807; XCLAIM s g c 0 1
            REWRITE | !wait 3; XACK s g 1 2
            REWRITE | !wait 3; XACK s g 1 2; CONFIG SET stream-node-max-entries 1
            """)
    void aLossByDesignIsNoFinding(RoundTrip roundTrip, String steps) {
        Trace trace = run(PENDING + steps, roundTrip);

        assertThat(trace.copies().get(0).copied())
                .isNotEqualTo(trace.copies().get(0).original());
        assertThat(check(trace, AS_RELEASED)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"REPLICA", "AOF"})
    void aConsumerThatIsNotPassedOnIsAFindingUnlessTheQuirkIsImitated(RoundTrip roundTrip) {
        Trace trace = run("XGROUP CREATE s g 0 MKSTREAM; XREADGROUP GROUP g c STREAMS s >", roundTrip);

        assertThat(check(trace, AS_RELEASED.withoutDefects())).containsExactly(CheckKind.of(roundTrip) + " consumers");
        assertThat(check(trace, AS_RELEASED)).isEmpty();
    }

    @Test
    void aRewriteThatDropsARecordIsAFinding() {
        assertThat(check(run(PENDING + "XDEL s 1", RoundTrip.REWRITE), AS_RELEASED.withoutDefects()))
                .contains("rewrite pel-count");
    }

    /**
     * Each script meets a defect or a loss by design, which the model predicts, in just the field that is then changed.
     */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            XDEL s 1                                                | REWRITE | pel-count
            XDEL s 1; XDELEX s DELREF IDS 1 1                       | REPLICA | pel-count
            XGROUP SETID s g 0 ENTRIESREAD 2; XREADGROUP GROUP g c STREAMS s > | REPLICA | entries-read
            CONFIG SET stream-node-max-entries 1                    | AOF     | radix-tree-keys
            XDEL s 1                                                | REWRITE | radix-tree-nodes
            CONFIG SET stream-node-max-entries 1; XTRIM s MAXLEN 1 ACKED | AOF | length
            XGROUP CREATE s h 0; XGROUP DESTROY s h; XTRIM s MAXLEN 0 ACKED | REPLICA | length
            XGROUP CREATECONSUMER s g idle                          | REPLICA | active-time
            """)
    void aCopyMayLoseJustWhatIsPredicted(String steps, RoundTrip roundTrip, String field) {
        Trace trace = run(PENDING + steps, roundTrip);
        Trace.Copy copy = trace.copies().get(0);
        Trace.Observation dump = copy.copied().get(0);
        List<Trace.Observation> wrong =
                List.of(new Trace.Observation(dump.query(), changing(dump.reply(), field, value -> new Reply.Int(77))));
        List<Trace.Copy> falsified =
                List.of(new Trace.Copy(roundTrip, copy.step(), copy.original(), wrong, copy.end()));

        assertThat(check(trace, AS_RELEASED)).isEmpty();
        assertThat(check(new Trace(trace.script(), trace.exchanges(), falsified, Optional.empty()), AS_RELEASED))
                .containsOnly(EnumNames.of(roundTrip) + " " + field);
    }

    @ParameterizedTest
    @CsvSource({"DEBUG RELOAD, reload", "!restart, reload", "!restore s, restore"})
    void aDumpMayLoseTheRememberedFloorAndNothingThatShows(String step, String check) {
        Trace trace =
                run(PENDING + "XGROUP CREATE s slow 0; XDELEX s ACKED IDS 1 1; XGROUP DESTROY s slow; XACK s g 1; "
                        + step + "; XDELEX s ACKED IDS 1 1");
        Trace.Copy copy = trace.copies().get(0);
        Trace.Observation dump = copy.copied().get(0);
        List<Trace.Observation> forgetful = List.of(
                new Trace.Observation(dump.query(), changing(dump.reply(), "seen-time", time -> new Reply.Int(0))));
        List<Trace.Copy> falsified =
                List.of(new Trace.Copy(copy.roundTrip(), copy.step(), copy.original(), forgetful, copy.end()));

        assertThat(check(trace, AS_RELEASED)).isEmpty();
        assertThat(check(new Trace(trace.script(), trace.exchanges(), falsified, Optional.empty()), AS_RELEASED))
                .containsExactly(check + " seen-time");
    }

    @ParameterizedTest
    @CsvSource({"20000, false", "40000, true"})
    void aCopyMayLackOnlyAKeyThatHasExpiredWhenItIsRead(long duration, boolean isRight) {
        Trace trace = run("XADD s 1-0 f v; PEXPIRE s 30000", RoundTrip.REPLICA);
        Trace.Copy copy = trace.copies().get(0);
        List<Trace.Observation> gone = List.of(
                new Trace.Observation(copy.copied().get(0).query(), new Reply.Failure(Bytes.of("ERR no such key"))),
                new Trace.Observation(copy.copied().get(1).query(), Reply.Int.of(-2)));
        long end = trace.exchanges().get(1).clock().latest() + duration;
        List<Trace.Copy> copies = List.of(new Trace.Copy(copy.roundTrip(), copy.step(), copy.original(), gone, end));

        assertThat(check(new Trace(trace.script(), trace.exchanges(), copies, Optional.empty()), AS_RELEASED)
                        .isEmpty())
                .isEqualTo(isRight);
    }

    @Test
    void anExecThatMayAbortMustThenChangeNothing() {
        String watched = "XADD s 1-0 f v;WATCH s;XGROUP CREATE s g 0;MULTI;";
        UnaryOperator<Trace.Exchange> aborted =
                exec -> new Trace.Exchange(Optional.of(Reply.Nil.ARRAY), List.of(), exec.state(), exec.clock());

        assertThat(check(withLast(run(watched + "XLEN s;EXEC"), aborted), AS_RELEASED))
                .isEmpty();
        assertThat(check(withLast(run(watched + "XDEL s 1-0;EXEC"), aborted), AS_RELEASED))
                .contains("state length");
    }

    @Test
    void aMigrationMayDelayADeadlineByItsOwnLengthAndMustRedirectEachReader() {
        Trace trace = run(BLOCKED.formatted(0) + "PEXPIREAT s 9000000000000", RoundTrip.MIGRATE);
        Trace.Copy copy = trace.copies().get(0);
        BiFunction<Long, Optional<Reply>, List<String>> findings = (deadline, reader) -> {
            List<Trace.Observation> copied = List.of(
                    copy.copied().get(0),
                    new Trace.Observation(copy.copied().get(1).query(), new Reply.Int(deadline)));
            return check(
                    new Trace(
                            trace.script(),
                            trace.exchanges(),
                            List.of(new Trace.Copy(
                                    copy.roundTrip(),
                                    copy.step(),
                                    copy.original(),
                                    copied,
                                    trace.exchanges().get(2).clock().latest() + 20,
                                    Map.of(1, reader))),
                            Optional.empty()),
                    AS_RELEASED);
        };
        Optional<Reply> redirected = copy.readers().get(1);

        assertThat(findings.apply(9_000_000_000_020L, redirected)).isEmpty();
        assertThat(List.of(-2L, -1L, 8_999_999_999_000L, 9_000_000_000_100L))
                .allSatisfy(
                        wrong -> assertThat(findings.apply(wrong, redirected)).containsExactly("migrate expiry"));
        assertThat(findings.apply(9_000_000_000_000L, Optional.empty())).containsExactly("migrate woken");
        assertThat(findings.apply(9_000_000_000_000L, Optional.of(Reply.Nil.ARRAY)))
                .containsExactly("migrate woken");
        assertThat(findings.apply(9_000_000_000_000L, Optional.of(new Reply.Failure(Bytes.of("NOGROUP")))))
                .containsExactly("migrate woken");
    }

    @ParameterizedTest
    @CsvSource({"!failover, replica", "!kill, aof"})
    void aServerThatTakesOverWithAnUnpredictedLossIsAFinding(String step, String check) {
        Trace trace = run(
                "XGROUP CREATE s g 0 MKSTREAM; XREADGROUP GROUP g c STREAMS s >; " + step + "; XINFO CONSUMERS s g");

        assertThat(check(trace, AS_RELEASED)).isEmpty();
        assertThat(check(trace, AS_RELEASED.withoutDefects())).containsExactly(check + " consumers");
    }

    @ParameterizedTest
    @CsvSource({"-3000, 0", "-9000, 1", "3000, 1"})
    void theRoomOfARemovedNameExcusesOnlyACopyThatIsSmallerByAsMuch(long copyIsLargerBy, int findings) {
        Trace trace =
                run("XGROUP CREATE s %1$s 0 MKSTREAM; XGROUP DESTROY s %1$s; COPY s t".formatted("n".repeat(3_000)));
        ObservedEffects.Usage usage = new ObservedEffects.Usage(
                new Trace.Observation(Bytes.list("MEMORY", "USAGE", "s"), new Reply.Int(10_000)),
                new Trace.Observation(Bytes.list("MEMORY", "USAGE", "t"), new Reply.Int(10_000 + copyIsLargerBy)));
        ObservedEffects effects = new ObservedEffects(
                Optional.empty(), Optional.empty(), Optional.empty(), List.of(), Optional.of(usage));

        Trace measured = withLast(
                trace, last -> new Trace.Exchange(last.reply(), List.of(), last.state(), last.clock(), false, effects));

        assertThat(new Checkers(Set.of(CheckKind.MEMORY), ExactFidelity.PLAIN)
                        .check(measured, AS_RELEASED)
                        .mismatches())
                .hasSize(findings);
    }

    @Test
    void aReplicaThatJoinsForAFailoverGetsEveryStepAsACommandOrInItsSnapshot() {
        String reads = "XREADGROUP GROUP g c STREAMS s 0; ".repeat(200);

        assertThat(IntStream.range(0, 5).mapToObj(again -> run(PENDING + reads + "!failover; !replica")))
                .allSatisfy(trace -> assertThat(check(trace, AS_RELEASED)).isEmpty());
    }

    @Test
    void onlyLuaMayTurnTheLargestNumberIntoTheLeast() {
        Script plain = Script.of("XADD s 1-0 f v", "PEXPIREAT s " + Long.MAX_VALUE, "PEXPIRETIME s");
        Trace inLua = server.run(plain.mapCommands(command -> command.inside(Lua.EVAL)));
        BiFunction<Trace, Long, List<String>> findings = (trace, reply) -> check(
                withLast(
                        trace,
                        last -> new Trace.Exchange(
                                Optional.of(new Reply.Int(reply)), List.of(), last.state(), last.clock())),
                AS_RELEASED);

        assertThat(check(inLua, AS_RELEASED)).isEmpty();
        assertThat(check(
                        run(PENDING + "XCLAIM s g c 0 1 RETRYCOUNT 9223372036854775806; "
                                + Step.Command.of("XINFO", "STREAM", "s", "FULL")
                                        .inside(Lua.EVAL)),
                        AS_RELEASED))
                .isEmpty();
        assertThat(findings.apply(inLua, Long.MIN_VALUE)).isEmpty();
        assertThat(findings.apply(inLua, -1L)).containsExactly("reply expiry");
        assertThat(findings.apply(server.run(plain), Long.MIN_VALUE)).containsExactly("reply expiry");
    }

    @Test
    void aCopyByCommandMustEqualItsSource() {
        Trace trace = run(PENDING + "COPY s t");
        Trace falsified = withLast(trace, last -> {
            List<Trace.Observation> state = new ArrayList<>(last.state());
            state.set(1, withWrongLag(last).state().get(1));
            return new Trace.Exchange(last.reply(), List.of(), state, last.clock());
        });

        assertThat(check(trace, AS_RELEASED)).isEmpty();
        assertThat(check(falsified, AS_RELEASED)).startsWith("restore lag");
    }

    @ParameterizedTest
    @CsvSource({"CRASH, crash", "HANG, hang"})
    void aFaultIsAFindingOfItsKind(Trace.Fault.Kind kind, String check) {
        Trace trace = run("XLEN s; !wait 30; XLEN s");
        Trace.Fault fault = new Trace.Fault(kind, 2, Optional.empty(), "no answer", "");
        Trace cutShort = new Trace(trace.script(), trace.exchanges().subList(0, 2), List.of(), Optional.of(fault));

        assertThat(check(trace, AS_RELEASED)).isEmpty();
        assertThat(check(cutShort, AS_RELEASED)).containsExactly(check + " server");
    }

    @Test
    void aReaderThatIsNotWokenIsAFinding() {
        Trace trace = run(BLOCKED.formatted(0) + "XADD s 1 f v");

        assertThat(check(trace, AS_RELEASED)).isEmpty();
        assertThat(check(withLast(trace, last -> waking(last, List.of())), AS_RELEASED))
                .containsExactly("blocking woken");
    }

    @Test
    void aTimeoutIsAFindingOnlyIfEarlyOrLate() {
        Trace inTime = run(BLOCKED.formatted(30) + "!wait 250; XLEN s");
        Trace stillWaiting = run(BLOCKED.formatted(3_600_000) + "!wait 250; XLEN s");
        Trace late = new Trace(inTime.script(), stillWaiting.exchanges(), List.of(), Optional.empty());
        Trace early = withLast(stillWaiting, last -> waking(last, List.of(new WokenClient(1, Reply.Nil.ARRAY))));

        assertThat(check(inTime, AS_RELEASED)).isEmpty();
        assertThat(check(stillWaiting, AS_RELEASED)).isEmpty();
        assertThat(check(late, AS_RELEASED)).containsExactly("blocking timeout");
        assertThat(check(early, AS_RELEASED)).containsExactly("blocking woken");
    }

    @Test
    void aTimeMayLieAnywhereBetweenTheTwoReadingsOfTheClockAndNowhereElse() {
        Trace trace = run(PENDING + "XADD s 3 f v; XREADGROUP GROUP g d STREAMS s >");

        assertThat(check(withLast(trace, last -> clocked(last, -40, 40)), AS_RELEASED))
                .isEmpty();
        assertThat(check(withLast(trace, last -> clocked(last, 5_000, 5_040)), AS_RELEASED))
                .startsWith("state delivery-time");
    }

    @Test
    void aWrongCounterIsSetAsideWhileAllElseIsStillCompared() {
        Trace trace = run(PENDING + "XLEN s; XLEN s");
        Trace falsified = withLast(
                new Trace(
                        trace.script(),
                        trace.exchanges().stream()
                                .map(RealServerChecksTest::withWrongLag)
                                .toList(),
                        List.of(),
                        Optional.empty()),
                last -> new Trace.Exchange(Optional.of(new Reply.Int(9)), List.of(), last.state(), last.clock()));

        assertThat(check(falsified, AS_RELEASED)).containsExactly("state lag", "invariant lag", "reply reply");
    }

    @Test
    void aWrongCounterDoesNotHideWhatACopyLoses() {
        Trace trace = run(PENDING + "XDEL s 1", RoundTrip.REWRITE);
        List<Trace.Exchange> exchanges = trace.exchanges().stream()
                .map(RealServerChecksTest::withWrongLag)
                .toList();

        assertThat(check(
                        new Trace(trace.script(), exchanges, trace.copies(), Optional.empty()),
                        AS_RELEASED.withoutDefects()))
                .contains("state lag", "rewrite pel-count");
    }

    @Test
    void whatIsExcusedOrWrongInOneKeyHidesNothingInAnother() {
        String excusing = "XGROUP CREATE t g 0 MKSTREAM; XGROUP DESTROY t g; XTRIM t MAXLEN 0 ACKED; ";
        String diverging = PENDING + "XDEL s 1; XDELEX s DELREF IDS 1 1";

        Profile mended = AS_RELEASED.with(Quirk.DELREF_DANGLING_UNSENT, false);

        assertThat(check(run(excusing + diverging, RoundTrip.REPLICA), mended)).contains("replica pel-count");
        assertThat(check(run(excusing + "RENAME t s; XGROUP DESTROY s g; " + diverging, RoundTrip.REPLICA), mended))
                .contains("replica pel-count");
    }

    private static Trace.Exchange withWrongLag(Trace.Exchange exchange) {
        List<Trace.Observation> state = exchange.state().stream()
                .map(dump ->
                        new Trace.Observation(dump.query(), changing(dump.reply(), "lag", lag -> new Reply.Int(77))))
                .toList();
        return new Trace.Exchange(exchange.reply(), List.of(), state, exchange.clock());
    }

    private static Trace.Exchange waking(Trace.Exchange exchange, List<WokenClient> woken) {
        return new Trace.Exchange(exchange.reply(), woken, exchange.state(), exchange.clock());
    }

    private static Trace.Exchange clocked(Trace.Exchange exchange, long earlier, long later) {
        Trace.Span clock = new Trace.Span(
                exchange.clock().earliest() + earlier, exchange.clock().latest() + later);
        return new Trace.Exchange(exchange.reply(), List.of(), exchange.state(), clock);
    }

    private static Trace run(String steps, RoundTrip... finalChecks) {
        Settings settings = Settings.DEFAULT.with(Settings.RDB_PREAMBLE, "no").withFinalChecks(Set.of(finalChecks));
        return server.run(Script.of(steps.split(";", -1)).withSettings(settings));
    }

    private static List<String> check(Trace trace, Profile profile) {
        return new Checkers(
                        Stream.of(CheckKind.values())
                                .filter(not(CheckKind::isOfSideEffect))
                                .collect(toSet()),
                        ExactFidelity.PLAIN)
                .check(trace, profile).mismatches().stream()
                        .map(Mismatch::signature)
                        .map(signature -> signature.check() + " " + signature.field())
                        .toList();
    }
}

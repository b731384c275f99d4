package dev.xcheck.target.run;

import static dev.xcheck.target.Traces.field;
import static dev.xcheck.target.Traces.replies;
import static dev.xcheck.target.Traces.script;
import static dev.xcheck.target.Traces.with;
import static dev.xcheck.target.Traces.withFinalChecks;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.tuple;

import dev.xcheck.model.reply.Protocol;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Capability;
import dev.xcheck.script.RoundTrip;
import dev.xcheck.script.Script;
import dev.xcheck.script.Settings;
import dev.xcheck.script.Trace;
import dev.xcheck.target.NoServerException;
import dev.xcheck.target.Runner;
import dev.xcheck.target.Target;
import dev.xcheck.target.TestServers;
import dev.xcheck.target.external.ExternalServerOptions;
import dev.xcheck.target.resolve.TargetParser;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** What a runner does alike with a process and with a container. One runner serves all, as it does for a worker. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class RunnerContract {
    static final String NODES = "radix-tree-keys";
    static final Script THREE_ENTRIES = script("XADD s 1-0 f v", "XADD s 2-0 f v", "XADD s 3-0 f v");

    Runner runner;

    abstract String targetName();

    @BeforeEach
    void open() {
        if (runner == null) {
            runner = TestServers.orSkip(targetName()).open();
        }
    }

    @AfterAll
    void close() {
        if (runner != null) {
            runner.close();
        }
    }

    Trace run(Script script) {
        Trace trace = runner.run(script);
        assertThat(trace.fault()).isEmpty();
        assertThat(trace.exchanges()).hasSameSizeAs(script.steps());
        return trace;
    }

    static List<Trace.Observation> finalState(Trace trace) {
        return trace.exchanges().get(trace.exchanges().size() - 1).state();
    }

    @Test
    void saysWhatTheServerIsAndCanDo() {
        assertThat(runner.server().name()).isIn("redis", "valkey");
        assertThat(runner.server().version()).matches("\\d+\\.\\d+\\.\\d+");
        // Only a build with jemalloc can defragment.
        assertThat(runner.server().missing().keySet()).isSubsetOf(Capability.DEFRAG, Capability.ATOMIC_MIGRATION);
    }

    @Test
    void bracketsEachStepWithTheServersClock() {
        Trace trace = run(script("XLEN s", "!wait 30", "XADD s * f v"));
        List<Trace.Span> clocks =
                trace.exchanges().stream().map(Trace.Exchange::clock).toList();
        long id = Long.parseLong(replies(trace).get(2).replace("-0", ""));
        assertThat(id).isBetween(clocks.get(2).earliest(), clocks.get(2).latest());
        assertThat(clocks.get(1).latest() - clocks.get(1).earliest()).isGreaterThanOrEqualTo(29);
        assertThat(clocks.get(1).latest()).isEqualTo(clocks.get(2).earliest());
        assertThat(field(finalState(trace), "length")).isEqualTo("1");
    }

    @Test
    void leavesNothingForTheNextScript() {
        Script untidy = script(
                "CONFIG SET stream-node-max-entries 1",
                "XADD s 9-0 f v",
                "WATCH s",
                "DEL s",
                "XADD s 9-0 f v",
                "MULTI",
                "XLEN s");
        run(untidy.withProtocol(Protocol.RESP3));
        Trace trace = run(script("MULTI", "XADD s 1-0 f v", "XADD s 2-0 f v", "EXEC"));
        assertThat(replies(trace)).containsExactly("OK", "QUEUED", "QUEUED", "[1-0 2-0]");
        assertThat(trace.exchanges())
                .extracting(Trace.Exchange::clock)
                .containsOnly(trace.exchanges().get(0).clock());
        assertThat(finalState(trace).get(0).reply()).isInstanceOf(Reply.Array.class);
        assertThat(field(finalState(trace), NODES)).isEqualTo("1");
    }

    @Test
    void wakesBlockedClientsInTheStepThatServesThem() {
        Script script = script(
                "XGROUP CREATE s g 0 MKSTREAM",
                "@1 XREADGROUP GROUP g a BLOCK 0 STREAMS s >",
                "@2 XREADGROUP GROUP g b BLOCK 0 STREAMS s >",
                "XADD s 1-0 f v",
                "XLEN s",
                "DEL s");
        assertThat(replies(run(script)))
                .containsExactly("OK", "-", "-", "1-0 @1 [[s [[1-0 [f v]]]]]", "1", "1 @2 NOGROUP");
    }

    @Test
    void copiesAtEachStepThatAsksAndGoesOn() {
        Script script = script(
                "XADD s 1-0 f v",
                "DEBUG RELOAD",
                "XADD s 2-0 f v",
                "!restore s",
                "!restore absent",
                "CONFIG SET stream-node-max-entries 2",
                "!restart",
                "XADD s 3-0 f v");
        Trace trace = run(script.withProtocol(Protocol.RESP3));
        assertThat(trace.copies())
                .extracting(Trace.Copy::roundTrip, Trace.Copy::step, copy -> field(copy.copied(), "length"))
                .containsExactly(
                        tuple(RoundTrip.RELOAD, 1, "1"),
                        tuple(RoundTrip.RESTORE, 3, "2"),
                        tuple(RoundTrip.RESTORE, 4, "2"),
                        tuple(RoundTrip.RELOAD, 6, "2"));
        assertThat(trace.copies()).allSatisfy(copy -> assertThat(copy.copied()).isEqualTo(copy.original()));
        assertThat(field(finalState(trace), NODES)).isEqualTo("2");
    }

    @Test
    void copiesByEachEndingInOrder() {
        for (int round = 0; round < 2; round++) {
            Trace trace = run(withFinalChecks(THREE_ENTRIES, RoundTrip.REWRITE, RoundTrip.AOF, RoundTrip.REPLICA));
            assertThat(trace.copies())
                    .extracting(Trace.Copy::roundTrip)
                    .containsExactly(RoundTrip.REPLICA, RoundTrip.AOF, RoundTrip.REWRITE);
            assertThat(trace.copies())
                    .allSatisfy(copy -> assertThat(copy.copied()).isEqualTo(copy.original()));
            assertThat(field(trace.copies().get(2).copied(), "length")).isEqualTo("3");
        }
    }

    /** Replayed commands are laid out by the settings at loading; a snapshot keeps its layout. */
    @Test
    void reallyReplaysCommandsUnlessThereIsAPreamble() {
        Script script = with(
                script("XADD s 1-0 f v", "XADD s 2-0 f v", "CONFIG SET stream-node-max-entries 9"),
                Settings.NODE_ENTRIES,
                "1");
        assertThat(copiedNodes(withFinalChecks(script, RoundTrip.AOF))).isEqualTo("1");
        assertThat(copiedNodes(withFinalChecks(script, RoundTrip.REWRITE))).isEqualTo("2");
        assertThat(copiedNodes(withFinalChecks(with(script, Settings.RDB_PREAMBLE, "no"), RoundTrip.REWRITE)))
                .isEqualTo("1");
    }

    @Test
    void changesTheReplicasSettingsAtTheSamePointInTheStream() {
        Script script = script(
                "XADD s 1-0 f v",
                "XADD s 2-0 f v",
                "XADD s 3-0 f v",
                "CONFIG SET stream-node-max-entries 1",
                "XADD s 4-0 f v",
                "MULTI",
                "CONFIG SET stream-node-max-entries 9",
                "EXEC",
                "XADD s 5-0 f v");
        assertThat(copiedNodes(withFinalChecks(with(script, Settings.NODE_ENTRIES, "2"), RoundTrip.REPLICA)))
                .isEqualTo("3");
    }

    /** A history read counts a delivery that is never passed on, so only a full sync can bring it to a replica. */
    @Test
    void aReplicaThatJoinsLateGetsAFullSync() {
        String[] steps = {
            "XADD s 1-0 f v",
            "XGROUP CREATE s g 0",
            "XREADGROUP GROUP g c STREAMS s >",
            "XREADGROUP GROUP g c STREAMS s 0",
            "XLEN s",
            "XADD s 2-0 f v"
        };
        Trace.Copy followed =
                run(withFinalChecks(script(steps), RoundTrip.REPLICA)).copies().get(0);
        steps[4] = "!replica";
        Trace.Copy joined =
                run(withFinalChecks(script(steps), RoundTrip.REPLICA)).copies().get(0);
        assertThat(field(followed.copied(), "groups")).containsPattern("\\[1-0 c \\d+ 1]");
        assertThat(joined.copied()).isEqualTo(joined.original());
    }

    @Test
    void endingsOutliveARestart() {
        Trace trace = run(withFinalChecks(
                script("XADD s 1-0 f v", "!restart", "XADD s 2-0 f v"), RoundTrip.REPLICA, RoundTrip.AOF));
        assertThat(trace.copies())
                .extracting(copy -> field(copy.copied(), "length"))
                .containsExactly("1", "2", "2");
    }

    @Test
    void blamesTheStepThatCrashedAndStartsAnotherServer() {
        Trace trace = runner.run(script("XADD s 1-0 f v", "XLEN s", "raw DEBUG ASSERT", "XLEN s"));
        Trace.Fault fault = trace.fault().orElseThrow();
        assertThat(fault)
                .extracting(Trace.Fault::kind, Trace.Fault::step, Trace.Fault::roundTrip, Trace.Fault::cause)
                .containsExactly(Trace.Fault.Kind.ASSERTION, 2, Optional.empty(), "assertion failed: 1 == 2");
        assertThat(fault.log()).contains("ASSERTION FAILED");
        assertThat(replies(trace)).containsExactly("1-0", "1");
        assertThat(replies(run(script("XLEN s")))).containsExactly("0");
    }

    @Test
    void quotesTheLogOfAServerThatWillNotStart() {
        Target target = TargetParser.resolve(
                Optional.of(targetName()), List.of("--no-such-flag", "1"), ExternalServerOptions.CAREFUL, line -> {});
        assertThatExceptionOfType(NoServerException.class)
                .isThrownBy(target::open)
                .withMessageContainingAll("would not start", "no-such-flag");
    }

    private String copiedNodes(Script script) {
        return field(run(script).copies().get(0).copied(), NODES);
    }
}

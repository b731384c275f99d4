package dev.xcheck.target.run;

import static dev.xcheck.target.Traces.field;
import static dev.xcheck.target.Traces.replies;
import static dev.xcheck.target.Traces.script;
import static dev.xcheck.target.Traces.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.xcheck.check.ExactFidelity;
import dev.xcheck.model.call.WokenClient;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.BadInputException;
import dev.xcheck.script.Capability;
import dev.xcheck.script.RoundTrip;
import dev.xcheck.script.Script;
import dev.xcheck.script.Settings;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import dev.xcheck.target.Runner;
import dev.xcheck.target.TestServers;
import dev.xcheck.target.Traces;
import dev.xcheck.target.external.ExternalServerOptions;
import dev.xcheck.target.resolve.TargetParser;
import dev.xcheck.target.resp.Pipeline;
import dev.xcheck.target.resp.Pipelining;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Also holds the tests that would be no different in a container. */
class ProcessRunnerTest extends RunnerContract {
    @Override
    String targetName() {
        return "exec:" + TestServers.program();
    }

    @Test
    void pipelinesMoreThanSocketsHoldInBothDirections() {
        List<Step> steps = new ArrayList<>();
        for (int i = 1; i <= 5_000; i++) {
            steps.add(new Step.Command(0, Bytes.list("XADD", "s", i + "-0", "f", "v")));
        }
        for (int i = 0; i < 5; i++) {
            steps.add(new Step.Command(0, Bytes.list("XADD", "big", "MAXLEN", "1", "*", "f", "x".repeat(3 << 20))));
        }
        assertThat(field(finalState(run(script().withSteps(steps))), "length")).isEqualTo("5000");
    }

    @Test
    void oneCommandATripGivesTheSameAnswers() {
        Script script = script("XADD s 1-0 f v", "MULTI", "XDEL s 1-0", "EXEC", "DEBUG RELOAD");
        try (Runner slow = TestServers.target(targetName()).open(Pipelining.ONE_BY_ONE, ServerTarget.TIMEOUT)) {
            assertThat(slow.run(script).exchanges())
                    .usingRecursiveFieldByFieldElementComparatorIgnoringFields("clock")
                    .isEqualTo(run(script).exchanges());
        }
    }

    @Test
    void scriptsThatAreSentTogetherLeaveEachOtherAlone() {
        Script plain = script("XADD s 1-0 f v", "XADD s 2-0 f v", "XREAD STREAMS s 5");
        List<Script> scripts = Stream.of(
                        Traces.with(plain, Settings.NODE_ENTRIES, "1").withProtocol(Protocol.RESP3),
                        script("CONFIG SET stream-node-max-entries 1", "WATCH s", "MULTI", "XADD s 9-0 f v"),
                        script("@1 XREAD BLOCK 0 STREAMS s $", "XADD s 1-0 f v"),
                        Traces.withFinalChecks(plain, RoundTrip.REPLICA, RoundTrip.AOF),
                        script("XADD s 1-0 f v", "DEBUG RELOAD"))
                .flatMap(unusual -> Stream.of(unusual, plain))
                .toList();
        assertThat(runner.runSome(scripts))
                .usingRecursiveFieldByFieldElementComparatorIgnoringFields(
                        "exchanges.clock", "copies.end", "exchanges.effects.invalidated", "exchanges.effects.commands")
                .isEqualTo(scripts.stream().map(this::run).toList());
    }

    @Test
    void keepsACopyingStepOutOfAnOpenTransaction() {
        Trace trace = run(script("XADD s 1-0 f v", "MULTI", "XLEN s", "DEBUG RELOAD", "!restore s", "EXEC"));
        assertThat(replies(trace)).containsExactly("1-0", "OK", "QUEUED", "-", "-", "[1]");
        assertThat(trace.copies())
                .extracting(copy -> field(copy.copied(), "length"))
                .containsExactly("1", "1");
    }

    @Test
    void readsACopyBeforeTheReadersThatItWakesChangeIt() {
        Trace trace = run(script(
                "XGROUP CREATE s g 0 MKSTREAM",
                "@1 XREADGROUP GROUP g c BLOCK 0 STREAMS s >",
                "XGROUP DELCONSUMER s g c",
                "DEBUG RELOAD"));
        assertThat(trace.copies().get(0).copied())
                .isEqualTo(trace.copies().get(0).original());
        assertThat(field(finalState(trace), "groups")).contains("name c");
    }

    @Test
    void aRestartDropsEveryClientAndItsTransaction() {
        Script script = script("@1 XREAD BLOCK 0 STREAMS s $", "MULTI", "!restart", "XADD s 1-0 f v", "@1 XLEN s");
        assertThat(replies(run(script))).containsExactly("-", "OK", "-", "1-0", "1");
    }

    @Test
    void unblocksTheClientThatTheScriptMeans() {
        Script script = script(
                "@1 XREAD BLOCK 0 STREAMS s $",
                "@2 XREAD BLOCK 0 STREAMS s $",
                "CLIENT UNBLOCK 7",
                "CLIENT UNBLOCK 2 ERROR",
                "CLIENT UNBLOCK 2",
                "CLIENT UNBLOCK 1");
        assertThat(replies(run(script))).containsExactly("-", "-", "0", "1 @2 UNBLOCKED", "0", "1 @1 nil");
    }

    @Test
    void releasesABlockedClientBeforeItsNextStep() {
        Trace trace = run(script("XREAD BLOCK 0 STREAMS s $", "XLEN s").withProtocol(Protocol.RESP3));
        assertThat(trace.exchanges().get(1).woken()).containsExactly(new WokenClient(0, Reply.Nil.RESP3));
    }

    @Test
    void recordsATimeoutOnceAndNeverAsTheReply() {
        List<String> replies = replies(run(script("@1 XREAD BLOCK 1 STREAMS s $", "!wait 5", "XLEN s")));
        assertThat(String.join(",", replies)).isIn("- @1 nil,-,0", "-,- @1 nil,0", "-,-,0 @1 nil");
    }

    @Test
    void leavesNoClientBlockedWatchingOrQueueing() {
        run(script("@1 XREAD BLOCK 0 STREAMS s $", "@2 MULTI", "@3 WATCH s"));
        Script next = script("@1 XADD s 1-0 f v", "@2 XLEN s", "@3 MULTI", "@3 EXEC");
        assertThat(replies(run(next))).containsExactly("1-0", "1", "OK", "[]");
    }

    @Test
    void aSettingThatTheServerRefusesIsBadInput() {
        assertThatExceptionOfType(BadInputException.class)
                .isThrownBy(() -> runner.run(with(THREE_ENTRIES, "active-defrag-cycle-min", "500")))
                .withMessageContaining("active-defrag-cycle-min 500");
        assertThat(field(finalState(run(with(THREE_ENTRIES, Settings.NODE_ENTRIES, "1"))), NODES))
                .isEqualTo("3");
    }

    @Test
    void listsWhatTheServerForbids() {
        List<String> flags = List.of("--enable-debug-command", "no");
        try (Runner limited = TargetParser.resolve(
                        Optional.of(targetName()), flags, ExternalServerOptions.CAREFUL, line -> {})
                .open()) {
            assertThat(limited.server().missing()).containsKey(Capability.AOF).doesNotContainKey(Capability.RESTART);
            assertThat(limited.server().missing().get(Capability.RELOAD)).startsWith("refused DEBUG RELOAD: ERR");
        }
    }

    @Test
    void keepsACommandThatIsToldNoFolderOutOfTheCallers() {
        String command = "cmd:'" + TestServers.program() + "' --bind 127.0.0.1 --port {port}";
        try (ServerSession session = ServerSession.start(
                TestServers.target(command).launcher(), ServerTarget.TIMEOUT, Pipelining.PIPELINED)) {
            String folder = Pipeline.text(
                    session.control().call("CONFIG", "GET", "dir").items().get(1));

            assertThat(Path.of(folder).getFileName().toString()).startsWith("xcheck-");
        }
    }

    @ParameterizedTest
    @CsvSource({"redis-7.0.15, true", "redis-7.2.0, false", "redis-8.2.3, false", "valkey-9.1.0, false"})
    void findsOutWhetherTheClockRunsOnWithinATransaction(String release, boolean runsOn) {
        try (Runner other = TestServers.target(TestServers.named(release)).open()) {
            assertThat(((ExactFidelity) other.server().fidelity()).clockRunsOn())
                    .isEqualTo(runsOn);
        }
    }
}

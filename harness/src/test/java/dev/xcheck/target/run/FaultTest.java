package dev.xcheck.target.run;

import static dev.xcheck.target.Traces.replies;
import static dev.xcheck.target.Traces.script;
import static dev.xcheck.target.Traces.withFinalChecks;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.xcheck.script.RoundTrip;
import dev.xcheck.script.Script;
import dev.xcheck.script.Trace;
import dev.xcheck.target.NoServerException;
import dev.xcheck.target.Runner;
import dev.xcheck.target.TestServers;
import dev.xcheck.target.WatchedProgram;
import dev.xcheck.target.resp.Pipelining;
import dev.xcheck.target.resp.Polling;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Real servers that die, freeze and talk nonsense. */
@Tag("slow")
class FaultTest {
    private static final Script PLAIN = script("XADD s 1-0 f v", "XLEN s");

    private WatchedProgram program;
    private Runner runner;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        program = new WatchedProgram(folder);
        runner = TestServers.target(program.target()).open(Pipelining.PIPELINED, Duration.ofMillis(1500));
    }

    @AfterEach
    void leavesNothingBehind() throws IOException {
        if (runner != null) {
            runner.close();
            program.assertAllGone();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "DEBUG SEGFAULT,          CRASH 1 crashed by signal 11",
        "DEBUG PANIC,             ASSERTION 1 panic: DEBUG PANIC called at Unix time N",
        "SHUTDOWN NOSAVE,         CRASH 1 exited with status 0",
        "CLIENT REPLY SKIP,       OUT_OF_STEP 1 missing reply",
        "SUBSCRIBE a b,           OUT_OF_STEP 1 surplus reply",
        "DEBUG SLEEP 60,          HANG 1 stopped answering"
    })
    void blamesTheStep(String command, String fault) {
        assertFaultThenRecovery(script("XADD s 1-0 f v", "raw " + command, "XLEN s"), fault);
    }

    @ParameterizedTest
    @ValueSource(strings = {"DEBUG SEGFAULT", "CLIENT REPLY SKIP", "DEBUG LOG 't.c:1:1: runtime error: overflow'"})
    void blamesTheScriptAmongSeveralThatWereSentTogether(String command) {
        Script guilty = script("XADD s 1-0 f v", "raw " + command, "XLEN s");

        List<Trace> traces = runner.runSome(List.of(PLAIN, PLAIN, guilty, PLAIN));

        assertThat(traces).extracting(Trace::script).containsExactly(PLAIN, PLAIN, guilty);
        assertThat(traces.subList(0, 2)).allSatisfy(trace -> {
            assertThat(trace.fault()).isEmpty();
            assertThat(replies(trace)).containsExactly("1-0", "1");
        });
        assertThat(traces.get(2).fault()).map(Trace.Fault::step).contains(1);
    }

    @Test
    void keepsAFaultAmongSeveralScriptsThatDoesNotRecur() throws Exception {
        program.signal("KILL", program.primary());
        assertThat(runner.runSome(List.of(PLAIN, PLAIN)))
                .singleElement()
                .satisfies(trace ->
                        assertThat(trace.fault()).map(Trace.Fault::cause).contains("killed by signal 9"));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void keepsACrashThatDoesNotRecurThoughACopyFailsInTheSecondRun(int scripts) throws Exception {
        Script refused = script("XADD s 1-0 f v", "raw ACL SETUSER default -restore", "!restore s");
        assertThat(runner.run(refused).fault())
                .map(Trace.Fault::cause)
                .get()
                .asString()
                .startsWith("refused RESTORE");
        runner.run(PLAIN);

        program.signal("KILL", program.primary());

        assertThat(runner.runSome(Collections.nCopies(scripts, refused)))
                .singleElement()
                .satisfies(trace ->
                        assertThat(trace.fault()).map(Trace.Fault::cause).contains("killed by signal 9"));
    }

    @Test
    void keepsAFaultAmongSeveralScriptsThoughNoServerCanBeHad() throws IOException {
        program.beforeEachStart("exit 7");
        assertThat(runner.runSome(List.of(PLAIN, script("raw DEBUG SEGFAULT"))))
                .last()
                .satisfies(trace -> assertThat(trace.fault()).isPresent());
    }

    @Test
    void blamesTheExecOfATransactionThatCrashes() {
        assertFaultThenRecovery(
                script("MULTI", "raw DEBUG SEGFAULT", "XLEN s", "EXEC", "XLEN s"), "CRASH 3 crashed by signal 11");
    }

    @Test
    void blamesTheStepAmongSeveralClients() {
        assertFaultThenRecovery(
                script("@1 XREAD BLOCK 0 STREAMS s $", "raw DEBUG SEGFAULT", "@1 XLEN s"),
                "CRASH 1 crashed by signal 11");
    }

    @Test
    void aSanitizersReportIsACrashThoughTheServerGoesOn() {
        Script script = script(
                "XLEN s", "raw DEBUG LOG 't.c:12:3: runtime error: load of misaligned address 0x7f01'", "XLEN s");
        assertFaultThenRecovery(script, "ASSERTION 1 undefined behaviour: load of misaligned address N");
    }

    @Test
    void reportsAServerThatWasKilledFromOutside() throws Exception {
        program.signal("KILL", program.primary());
        assertFaultThenRecovery(PLAIN, "CRASH 0 killed by signal 9");
    }

    @Test
    void reportsAServerThatWasFrozenEvenWhileWritingToIt() throws Exception {
        program.signal("STOP", program.primary());
        assertFaultThenRecovery(script("SET k " + "x".repeat(20 << 20)), "HANG 0 stopped answering");
    }

    @Test
    void reportsAReplicaThatDied() throws Exception {
        program.signal("KILL", program.replica());
        assertFaultThenRecovery(withFinalChecks(PLAIN, RoundTrip.REPLICA), "CRASH 0 REPLICA killed by signal 9");
    }

    @Test
    void reportsAReplicaThatNeverCatchesUp() {
        Script script =
                script("raw CONFIG SET repl-diskless-sync yes repl-diskless-sync-delay 99", "!replica", "XLEN s");
        assertFaultThenRecovery(
                withFinalChecks(script, RoundTrip.REPLICA), "HANG 1 REPLICA the replica never caught up");
    }

    @Test
    void reportsAServerThatCannotLoadWhatItSaved() throws IOException {
        program.beforeEachStart("[ ! -e \"$dir/dump.rdb\" ] || echo damaged >\"$dir/dump.rdb\"");
        assertFaultThenRecovery(
                script("XLEN s", "!restart"),
                "ASSERTION 1 RELOAD cannot load a snapshot: Unexpected EOF reading RDB file");
    }

    @Test
    void reportsTheFaultFirstAndThenThatNoServerCanBeHad() throws IOException {
        program.beforeEachStart("echo out of order; exit 7");
        assertThat(runner.run(script("raw DEBUG SEGFAULT")).fault()).isPresent();
        assertThatExceptionOfType(NoServerException.class)
                .isThrownBy(() -> runner.run(PLAIN))
                .withMessageContainingAll("exit status 7", "out of order");
    }

    @Test
    void aRunThatIsCutShortIsNoFault() {
        CompletableFuture<Trace> run = CompletableFuture.supplyAsync(() -> runner.run(script("raw DEBUG SLEEP 60")));
        Polling.sleep(Duration.ofMillis(100));
        runner.close();
        assertThat(run)
                .failsWithin(Duration.ofSeconds(30))
                .withThrowableThat()
                .withCauseInstanceOf(NoServerException.class);
    }

    private void assertFaultThenRecovery(Script script, String expected) {
        Trace.Fault fault = runner.run(script).fault().orElseThrow();
        String roundTrip = fault.roundTrip().map(name -> name + " ").orElse("");
        assertThat(fault.kind() + " " + fault.step() + " " + roundTrip + fault.cause())
                .isEqualTo(expected);
        assertThat(replies(runner.run(PLAIN))).containsExactly("1-0", "1");
    }
}

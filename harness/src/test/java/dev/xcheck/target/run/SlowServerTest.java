package dev.xcheck.target.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.check.CheckKind;
import dev.xcheck.check.ExactFidelity;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.oracle.Checkers;
import dev.xcheck.script.Script;
import dev.xcheck.script.Trace;
import dev.xcheck.target.OwnersServer;
import dev.xcheck.target.Runner;
import dev.xcheck.target.TestServers;
import dev.xcheck.target.WatchedProgram;
import dev.xcheck.target.external.ExternalServerOptions;
import dev.xcheck.target.launch.PathPrograms;
import dev.xcheck.target.resp.Pipelining;
import dev.xcheck.target.resp.Polling;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A server that gets no processor for a while is not stuck, and its timers are not late. */
class SlowServerTest {
    private static final Duration LIMIT = Duration.ofSeconds(1);

    @TempDir
    Path folder;

    @Test
    void aServerThatAnswersAfterTheLimitHasNotHung() throws Exception {
        WatchedProgram program = new WatchedProgram(folder);
        try (Runner runner = TestServers.target(program.target()).open(Pipelining.PIPELINED, LIMIT)) {
            program.signal("STOP", program.primary());
            CompletableFuture<Trace> trace = CompletableFuture.supplyAsync(() -> runner.run(Script.of("XLEN s")));
            Polling.sleep(LIMIT.multipliedBy(2));
            program.signal("CONT", program.primary());

            assertThat(trace.get().fault()).isEmpty();
        }
    }

    @Test
    void aWaitLastsUntilTheServerHasHadItsTicks() throws Exception {
        Script expiring = Script.of(
                "XADD s 1 f v", "XCFGSET s IDMP-DURATION 1", "XADD s IDMPAUTO p * f v", "!wait 3050", "XLEN s");
        try (OwnersServer owner = new OwnersServer("redis-8.8.0", List.of());
                Runner runner = owner.lend(ExternalServerOptions.CAREFUL).open()) {
            String pid = owner.session().info("server").get("process_id");
            CompletableFuture<Trace> trace = CompletableFuture.supplyAsync(() -> runner.run(expiring));
            Polling.sleep(Duration.ofMillis(500));
            PathPrograms.output(
                    ServerTarget.TIMEOUT, Path.of("/bin/sh"), "-c", "kill -STOP $0; sleep 3; kill -CONT $0", pid);

            assertThat(new Checkers(EnumSet.allOf(CheckKind.class), ExactFidelity.PLAIN)
                            .check(trace.get(), Profile.named("redis-8.8.0"))
                            .mismatches())
                    .isEmpty();
        }
    }
}

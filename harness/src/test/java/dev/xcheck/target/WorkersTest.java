package dev.xcheck.target;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.campaign.PlantedTarget;
import dev.xcheck.cases.Corpus;
import dev.xcheck.cases.Expectation;
import dev.xcheck.script.Script;
import dev.xcheck.script.Trace;
import dev.xcheck.target.resp.Polling;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkersTest {
    private static final Script WAITING = Script.of("!wait 1000");
    private static final Script QUICK = Script.of("XLEN s");

    /** Servers on which the script that waits ends only once the other has run. */
    private record Servers(int maxRunners, AtomicInteger opened, CountDownLatch quickHasRun) implements Target, Runner {
        @Override
        public Runner open() {
            opened.incrementAndGet();
            return this;
        }

        @Override
        public ServerInfo server() {
            return PlantedTarget.with().server();
        }

        @Override
        public Trace run(Script script) {
            if (script.equals(QUICK)) {
                quickHasRun.countDown();
            }
            assertThat(Polling.until(Duration.ofSeconds(30), () -> quickHasRun.getCount() == 0))
                    .isTrue();
            return PlantedTarget.with().run(script);
        }

        @Override
        public void close() {}
    }

    @Test
    void aScriptThatWaitsDoesNotHoldUpTheOnlyWorker() {
        Servers servers = new Servers(8, new AtomicInteger(), new CountDownLatch(1));
        try (Workers workers = new Workers(servers, 1)) {
            assertThat(workers.map(List.of(WAITING, QUICK), workers::run)).allMatch(Optional::isPresent);
        }
        assertThat(servers.opened()).hasValue(2);
    }

    @ParameterizedTest
    @CsvSource({"100, false", "5000, true"})
    void aStrictRunKeepsNoServerThatAKnownDefectCanHaveDamaged(int nodeBytes, boolean kept, @TempDir Path folder)
            throws IOException {
        WatchedProgram program = new WatchedProgram(folder);
        Script script = Script.of("XADD s 1-0 f v", "CONFIG SET stream-node-max-bytes " + nodeBytes);
        try (Workers workers = new Workers(TestServers.target(program.target()), 1)) {
            workers.target().protect(new Expectation(true, Optional.empty(), Corpus.bundled()), List.of());

            assertThat(workers.run(script).orElseThrow().fault()).isEmpty();

            assertThat(program.running().isEmpty()).isEqualTo(!kept);
            assertThat(workers.run(QUICK)).isPresent();
        }
    }

    @Test
    void aTargetWithOneServerGetsNoSpareOne() {
        Servers servers = new Servers(1, new AtomicInteger(), new CountDownLatch(0));
        try (Workers workers = new Workers(servers, 4)) {
            assertThat(workers.map(List.of(WAITING, QUICK), workers::run)).allMatch(Optional::isPresent);
        }
        assertThat(servers.opened()).hasValue(1);
    }
}

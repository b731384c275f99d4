package dev.xcheck.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.github.dockerjava.api.model.ExposedPort;
import com.github.dockerjava.api.model.PortBinding;
import com.github.dockerjava.api.model.Ports;
import dev.xcheck.campaign.Defects;
import dev.xcheck.campaign.PlantedTarget;
import dev.xcheck.cases.CaseFiles;
import dev.xcheck.script.Script;
import dev.xcheck.target.TestServers;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.Shrinkable;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.opentest4j.TestAbortedException;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;

class JavaApiTest {
    private static final XCheck FAULTY = XCheck.on(() -> PlantedTarget.with(Defects.DELREF_KEEPS_RECORDS));

    @TestFactory
    Stream<DynamicTest> aStockServerPassesTheGate() {
        return XCheck.on(TestServers::any).scripts(200).gate().map(JavaApiTest::skippedOnlyForWhatTheServerLacks);
    }

    /** CI takes a skipped test for one that has stopped checking. */
    private static DynamicTest skippedOnlyForWhatTheServerLacks(DynamicTest test) {
        return DynamicTest.dynamicTest(test.getDisplayName(), () -> {
            try {
                test.getExecutable().execute();
            } catch (TestAbortedException skipped) {
                assertThat(skipped.getMessage())
                        .containsPattern("the server lacks a feature|its migration .* cannot run");
            }
        });
    }

    @Test
    void aUsersOwnContainerPassesTheGateAndIsStillUp() {
        assumeTrue(DockerClientFactory.instance().isDockerAvailable(), "there is no container engine");
        try (GenericContainer<?> redis = new GenericContainer<>("redis:8.2")) {
            redis.withCommand("redis-server", "--protected-mode", "no")
                    .withCreateContainerCmdModifier(create -> create.getHostConfig()
                            .withPortBindings(
                                    new PortBinding(Ports.Binding.bindIp("127.0.0.1"), ExposedPort.tcp(6379))))
                    .withExposedPorts(6379)
                    .waitingFor(Wait.forLogMessage(".*Ready to accept connections.*", 1))
                    .start();
            try (Stream<DynamicTest> tests = XCheck.on(redis).scripts(50).gate()) {
                assertThat(tests.map(test -> catchThrowable(test.getExecutable()::execute)))
                        .allMatch(thrown -> thrown == null || thrown instanceof TestAbortedException)
                        .last()
                        .isNull();
            }
            assertThat(redis.isRunning()).isTrue();
        }
    }

    @Test
    void aFaultyServerFailsTheCasesThatShowItAndTheGeneratedScripts() {
        try (Stream<DynamicTest> tests = FAULTY.scripts(100).gate()) {
            assertThat(tests.filter(test -> catchThrowable(test.getExecutable()::execute) instanceof AssertionError))
                    .extracting(DynamicTest::getDisplayName)
                    .hasSize(3)
                    .endsWith("Generated scripts")
                    .anyMatch(name -> name.startsWith("XDELEX of a pending entry"));
        }
    }

    @Test
    void theAssertionShowsAndFilesTheMinimum(@TempDir Path corpus) {
        Script script = Script.of(
                "XADD jobs 5-1 note 100%",
                "XLEN jobs",
                "XGROUP CREATE jobs crew 0",
                "XREADGROUP GROUP crew ann STREAMS jobs >",
                "XDELEX jobs DELREF IDS 1 5-1");
        try (StartedServer server = FAULTY.corpus(corpus).start()) {
            ScriptAssert.assertThat(Script.of("XLEN jobs")).conformsOn(server);
            assertThatThrownBy(() -> ScriptAssert.assertThat(script).conformsOn(server))
                    .isInstanceOf(AssertionError.class)
                    .hasMessageContaining("> XDELEX s DELREF IDS 1 1-0");
        }

        assertThat(CaseFiles.under(corpus))
                .singleElement()
                .satisfies(filed -> assertThat(filed.script().steps()).hasSize(4));
    }

    @Example
    void jqwikShrinksWithTheProjectsPasses() {
        Predicate<Shrinkable<Script>> asksLength =
                script -> script.value().lines().stream().anyMatch(line -> line.startsWith("XLEN "));
        Shrinkable<Script> smallest = Scripts.arbitrary("redis-8.2").generator(1).stream(new Random(1))
                .filter(asksLength)
                .findFirst()
                .orElseThrow();

        List<Shrinkable<Script>> path = Stream.iterate(
                        Optional.of(smallest),
                        Optional::isPresent,
                        last -> last.orElseThrow().shrink().filter(asksLength).findFirst())
                .map(Optional::orElseThrow)
                .toList();

        assertThat(path.get(path.size() - 1).value()).isEqualTo(Script.of("XLEN s"));
    }

    @Test
    void avoidsOnlyWhatHarmsTheNamedRelease() {
        var generator = Scripts.arbitrary("redis-8.8").generator(1);
        Random random = new Random(1);

        assertThat(Stream.generate(() -> generator.next(random).value())
                        .limit(100)
                        .flatMap(Script::keywords))
                .contains("XAUTOCLAIM");
    }
}

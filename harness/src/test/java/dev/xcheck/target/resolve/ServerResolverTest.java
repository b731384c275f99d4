package dev.xcheck.target.resolve;

import static dev.xcheck.target.WatchedProgram.executable;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.xcheck.script.BadInputException;
import dev.xcheck.target.NoServerException;
import dev.xcheck.target.Runner;
import dev.xcheck.target.TestServers;
import dev.xcheck.target.external.ExternalServerOptions;
import dev.xcheck.target.launch.Launcher;
import dev.xcheck.target.launch.PathPrograms;
import dev.xcheck.target.launch.ProcessLauncher;
import dev.xcheck.target.run.ServerTarget;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which server is picked on a machine whose engine, PATH and conda are made up. */
class ServerResolverTest {
    private static final ServerResolver.Images NO_ENGINE = image -> {
        throw new IOException("no engine");
    };

    @TempDir
    Path machine;

    @Test
    void prefersTheOfficialImage() throws IOException {
        onPath("valkey-server", "Valkey server v=9.1.0");
        ServerResolver resolver = finder(image -> ProcessLauncher.ofRedis(image, machine, List.of()));
        assertThat(resolver.named(new VersionSpec("valkey", "9.1")).launcher().source())
                .isEqualTo("valkey/valkey:9.1");
        assertThat(resolver.byDefault().launcher().source()).isEqualTo("redis:8.2");
    }

    @Test
    void takesAMatchOnPathBeforeInstallingOne() throws IOException {
        onPath("redis-server", "Redis server v=8.2.1");
        condaOffers("8.2.5");
        assertThat(program(finder(NO_ENGINE).byDefault())).isEqualTo("bin/redis-server");
    }

    @Test
    void installsTheNewestPatchOfTheLine() throws IOException {
        onPath("redis-server", "Valkey server v=8.2.0");
        condaOffers("8.2.9", "8.2.10", "8.20.0");
        assertThat(program(finder(NO_ENGINE).byDefault())).isEqualTo("cache/redis-8.2.10/bin/redis-server");
    }

    @Test
    void standsInTheNearestNewerLineAndThenNeedsNoConda() throws IOException {
        onPath("redis-server", "Redis server v=8.8.0");
        condaOffers("7.4.7", "8.6.0", "8.6.2", "8.8.0");
        assertThat(program(finder(NO_ENGINE).byDefault())).isEqualTo("cache/redis-8.6.2/bin/redis-server");
        Files.delete(machine.resolve("bin/micromamba"));
        Files.delete(machine.resolve("cache/redis-server.versions"));
        assertThat(program(finder(NO_ENGINE).byDefault())).isEqualTo("cache/redis-8.6.2/bin/redis-server");
    }

    @Test
    void saysSoWhenAnyServerOnPathStandsIn() throws IOException {
        String real = TestServers.program().toString();
        executable(
                machine.resolve("bin/redis-server"),
                "[ $1 != --version ] || exec echo Redis server v=7.0.1\nexec '" + real + "' \"$@\"");
        try (Runner runner = finder(NO_ENGINE).byDefault().open()) {
            assertThat(runner.server().substitution()).contains("It stands in for redis:8.2, which cannot be had here");
        }
    }

    @Test
    void neverSubstitutesANamedRelease() throws IOException {
        onPath("redis-server", "Redis server v=8.2.30");
        condaOffers("8.6.2");
        assertThatExceptionOfType(NoServerException.class)
                .isThrownBy(() -> finder(NO_ENGINE).named(new VersionSpec("redis", "8.2.3")))
                .withMessageContainingAll(
                        "container: no engine", "PATH: it has no redis:8.2.3", "conda-forge: it offers no redis:8.2.3");
    }

    @Test
    void installsOnceWhenRunsRaceAndOverAnUnfinishedInstall() throws IOException {
        condaOffers("8.2.5");
        Files.createDirectories(machine.resolve("cache/redis-8.2.5/half"));
        CompletableFuture<ServerTarget> other =
                CompletableFuture.supplyAsync(() -> finder(NO_ENGINE).byDefault());
        assertThat(program(finder(NO_ENGINE).byDefault())).isEqualTo(program(other.join()));
        assertThat(machine.resolve("installs")).hasContent("redis-server==8.2.5");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "redis", "redis:latest", "redis://", "cmd:kvrocks", "exec:", "docker:Not An Image"})
    void refusesWhatIsNoTarget(String name) {
        assertThatExceptionOfType(BadInputException.class)
                .isThrownBy(() ->
                        TargetParser.resolve(Optional.of(name), List.of(), ExternalServerOptions.CAREFUL, line -> {}))
                .withMessageStartingWith("--target: ");
    }

    @Test
    void aProgramThatIsNotThereIsNoServer() {
        assertThatExceptionOfType(NoServerException.class)
                .isThrownBy(() -> TargetParser.resolve(
                        Optional.of("exec:" + machine), List.of(), ExternalServerOptions.CAREFUL, line -> {}))
                .withMessageEndingWith("is not an executable file");
    }

    private ServerResolver finder(ServerResolver.Images images) {
        PathPrograms programs = new PathPrograms(machine.resolve("bin").toString());
        return new ServerResolver(
                images, programs, new CondaForge(programs, machine.resolve("cache"), line -> {}), List.of());
    }

    private String program(ServerTarget target) {
        return machine.relativize(((ProcessLauncher) target.launcher()).program())
                .toString();
    }

    private void onPath(String name, String banner) throws IOException {
        executable(machine.resolve("bin").resolve(name), "echo '" + banner + " sha=0'");
    }

    /** Like the real one, it will not install into a folder that is there. */
    private void condaOffers(String... versions) throws IOException {
        executable(machine.resolve("bin/micromamba"), """
                [ $1 != search ] || exec printf '{"version": "%%s"}\\n' %s
                while [ $1 != -p ]; do shift; done
                mkdir "$2" && echo "$3" >>'%s/installs'
                """.formatted(String.join(" ", versions), machine));
    }

    @Test
    void aSourceWhoseServerDoesNotStartIsAnObstacleWithItsReason() {
        Launcher broken = ProcessLauncher.ofRedis("image", TestServers.program(), List.of("--no-such-flag", "1"));
        assertThatIOException().isThrownBy(() -> ServerTarget.tried(broken)).withMessageContaining("no-such-flag");
    }
}

package dev.xcheck.target;

import static dev.xcheck.target.WatchedProgram.executable;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs {@code ./xcheck} through a link, in a checkout with a space in its name, with a made-up Java and Maven. */
class LauncherScriptTest {
    private record Result(int status, String out, String err) {
        boolean built() {
            return err.contains("building");
        }
    }

    private Path machine;
    private Path checkout;

    @BeforeEach
    void checkOut(@TempDir Path folder) throws IOException {
        machine = folder.toRealPath();
        checkout = Files.createDirectory(machine.resolve("a checkout"));
        Files.copy(Path.of("../xcheck"), checkout.resolve("xcheck"), StandardCopyOption.COPY_ATTRIBUTES);
        Files.createSymbolicLink(machine.resolve("link"), Path.of("a checkout/xcheck"));
        executable(machine.resolve("jdk/bin/java"), "printf '%s|' \"$(pwd -P)\" \"$@\"");
        maven("echo noise; mkdir -p harness/target; touch harness/target/xcheck.jar");
        write("pom.xml");
        write("model/src/main/Old.java");
        write("corpus/redis/old.case");
    }

    @Test
    void buildsOnceAndRunsInTheCallersDirectory() throws Exception {
        Result first = launch();
        assertThat(first.built()).isTrue();
        assertThat(first.out())
                .startsWith(machine + "|")
                .endsWith("|-jar|" + checkout + "/harness/target/xcheck.jar|two words|");
        assertThat(launch()).isEqualTo(new Result(0, first.out(), ""));
    }

    @ParameterizedTest
    @CsvSource({
        "pom.xml, true",
        "harness/pom.xml, true",
        "model/src/main/New.java, true",
        "corpus/redis/new.case, true",
        "corpus/found.case, false",
        "model/src/test/Test.java, false"
    })
    void rebuildsOnlyForWhatGoesIntoTheJar(String file, boolean rebuilds) throws Exception {
        buildLongAgo();
        write(file);
        assertThat(launch().built()).isEqualTo(rebuilds);
    }

    @Test
    void rebuildsForADeletedFile() throws Exception {
        buildLongAgo();
        Files.delete(checkout.resolve("corpus/redis/old.case"));
        assertThat(launch().built()).isTrue();
    }

    @Test
    void aDateInTheFutureDoesNotRebuildForEver() throws Exception {
        Files.setLastModifiedTime(
                checkout.resolve("pom.xml"), FileTime.from(Instant.now().plusSeconds(3600)));
        assertThat(launch().built()).isTrue();
        assertThat(launch().built()).isFalse();
    }

    @Test
    void aFailedBuildIsNoVerdictAndLeavesNoJar() throws Exception {
        maven("mkdir -p harness/target; touch harness/target/xcheck.jar; exit 1");
        assertNoVerdict("the build failed");
        assertThat(checkout.resolve("harness/target/xcheck.jar")).doesNotExist();
    }

    @Test
    void noJavaIsNoVerdict() throws Exception {
        Files.delete(machine.resolve("jdk/bin/java"));
        assertNoVerdict("JAVA_HOME");
    }

    private void assertNoVerdict(String message) throws Exception {
        Result result = launch();
        assertThat(result.status()).isEqualTo(3);
        assertThat(result.err()).contains(message);
        assertThat(result.out()).isEmpty();
    }

    private void buildLongAgo() throws Exception {
        launch();
        try (Stream<Path> files = Files.walk(checkout)) {
            for (Path file : files.toList()) {
                Files.setLastModifiedTime(file, FileTime.fromMillis(1_000_000));
            }
        }
    }

    private void maven(String shellScript) throws IOException {
        executable(machine.resolve("bin/mvn"), shellScript);
    }

    private void write(String name) throws IOException {
        Files.createDirectories(checkout.resolve(name).getParent());
        Files.writeString(checkout.resolve(name), name);
    }

    private Result launch() throws Exception {
        ProcessBuilder builder = new ProcessBuilder("./link", "two words").directory(machine.toFile());
        builder.environment().put("JAVA_HOME", machine.resolve("jdk").toString());
        builder.environment().put("PATH", machine.resolve("bin") + ":" + System.getenv("PATH"));
        Process process = builder.start();
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
        return new Result(process.waitFor(), out, err);
    }
}

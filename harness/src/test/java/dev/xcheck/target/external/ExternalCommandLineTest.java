package dev.xcheck.target.external;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.cli.Main;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.target.OwnersServer;
import dev.xcheck.target.launch.PathPrograms;
import dev.xcheck.target.resp.Polling;
import dev.xcheck.target.run.ServerTarget;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real xcheck processes, on a server with data and a password. All that they print or write ends up in one folder. */
class ExternalCommandLineTest {
    private static final String PASSWORD = "hunter2@/#${x}:hunter2";

    @TempDir
    Path folder;

    private OwnersServer owner;
    private Map<String, Reply> before;
    private String url;

    @BeforeEach
    void lendAServer() {
        owner = new OwnersServer();
        owner.fill();
        owner.call("ACL SETUSER checker on >" + PASSWORD + " ~* +@all");
        before = owner.keyspace();
        url = "redis://checker:" + PASSWORD + "@" + owner.address();
    }

    @AfterEach
    void theKeyspaceIsAsBeforeAndThePasswordIsNowhere() throws IOException {
        try (OwnersServer server = owner;
                Stream<Path> files = Files.walk(folder)) {
            assertThat(server.keyspace()).isEqualTo(before);
            assertThat(files.filter(Files::isRegularFile))
                    .isNotEmpty()
                    .allSatisfy(file -> assertThat(file)
                            .content(UTF_8)
                            .doesNotContain("hunter2")
                            .doesNotContainPattern("\\{xcheck-\\p{XDigit}{16}"));
        }
    }

    @Test
    void aRunWithFindings() throws Exception {
        Process fuzz =
                start(Map.of("XCHECK_TARGET", url), "fuzz", "--allow-data", "--strict", "--seed=1", "--scripts=60");

        assertThat(fuzz.waitFor()).as(output()).isOne();
        assertThat(folder.resolve("corpus")).isNotEmptyDirectory();
    }

    @Test
    void ctrlCInTheMiddleOfAScript() throws Exception {
        Files.writeString(
                folder.resolve("slow.case"),
                "xcheck-case: 1\n\n> XADD slow 1-0 f v\n> !wait 2000\n> XADD slower 1-0 f v\n");
        Process replay = start(
                Map.of("XCHECK_PASSWORD", PASSWORD),
                "replay",
                "--allow-data",
                "--target=redis://checker@" + owner.address(),
                "slow.case");
        try {
            assertThat(Polling.until(
                            Duration.ofSeconds(60),
                            () -> !owner.call("KEYS *slow").items().isEmpty()))
                    .isTrue();
            PathPrograms.output(ServerTarget.TIMEOUT, Path.of("/bin/sh"), "-c", "kill -INT " + replay.pid());

            assertThat(replay.waitFor()).as(output()).isEqualTo(130);
            assertThat(folder.resolve("reports/latest/report.json")).exists();
        } finally {
            replay.destroyForcibly();
        }
    }

    @Test
    void refusalsAndMistakes() throws Exception {
        assertEnds(2, "--allow-data", "gate", "--target", url);
        assertEnds(3, "refuses the password", "gate", "--target", url.replace("checker:", "checker:wrong"));
        assertEnds(2, "Unknown option: '--targt'", "gate", "--targt=" + url);
        assertEnds(2, "Unknown option: '-a'", "gate", "-a", PASSWORD);
        assertEnds(2, "redis://***@", "gate", url);
        assertEnds(2, "***@", "replay", url);
        assertEnds(0, "XCHECK_TARGET", "gate", "--help");
    }

    private void assertEnds(int exitCode, String saying, String... arguments) throws Exception {
        assertThat(start(Map.of("XCHECK_TARGET", url), arguments).waitFor())
                .as(output())
                .isEqualTo(exitCode);
        assertThat(output()).contains(saying).doesNotContain("hunter2");
    }

    /** A JVM that inherits an ignored SIGINT, as from a shell's background job, would keep ignoring it. */
    private Process start(Map<String, String> environment, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                "env",
                "--default-signal=INT",
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("output").toFile());
        builder.environment().putAll(environment);
        return builder.start();
    }

    private String output() throws IOException {
        return Files.readString(folder.resolve("output"));
    }
}

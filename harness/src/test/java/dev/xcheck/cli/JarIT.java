package dev.xcheck.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.xcheck.target.TestServers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The packaged jar alone, in a folder with a space in its name, run by a user other than root. */
@EnabledOnOs(OS.LINUX)
class JarIT {
    private static final String XCHECK = "\"$JAVA\" -XX:TieredStopAtLevel=1 -jar \"$PWD/x check.jar\" ";

    private static Path home;

    @BeforeAll
    static void copyTheJar(@TempDir Path folder) throws IOException {
        home = Files.createDirectory(folder.resolve("some one"));
        Files.copy(Path.of("target/xcheck.jar"), home.resolve("x check.jar"));
        Files.copy(Path.of("src/test/resources/dev/xcheck/format-1/run/report.json"), home.resolve("report.json"));
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
        Files.setPosixFilePermissions(home, PosixFilePermissions.fromString("rwxrwxrwx"));
    }

    @Test
    void gates() throws Exception {
        copyServer();

        String out = shell(XCHECK + "gate --target \"exec:$PWD/bin/redis-server\" --checks reply,state --scripts 5");

        assertThat(out).contains("\nPASS  redis 8.8.0");
        assertThat(home.resolve("reports/latest/index.html")).content().contains("Nothing new in redis 8.8.0");
    }

    @Test
    void explains() throws Exception {
        shell(XCHECK + "explain --out 'a page'");

        Path page = home.resolve("a page/explain.html");
        assertThat(page).content().contains("XTRIM jobs");
        assertThat(Files.getOwner(page).getName()).isNotEqualTo("root");
    }

    @Test
    void exportsUtf8InTheCLocale() throws Exception {
        Files.writeString(home.resolve("a.case"), "xcheck-case: 1\ntitle: Caf\u00e9\n\n> XLEN s\n");

        assertThat(shell(XCHECK + "export a.case --as markdown")).startsWith("# Caf\u00e9\n");
    }

    @Test
    void knowsItsVersion() throws Exception {
        assertThat(shell(XCHECK + "--version")).matches("xcheck \\d+\\.\\d+\\.\\d+ \\(([0-9a-f]{12}|unknown)\\)\n");
    }

    @Test
    void usesColourOnlyOnATerminalAndNotUnderNoColor() throws Exception {
        String report = XCHECK + "report . --out joined";
        String onTerminal = "script --quiet --command '" + report + "' /dev/null";

        assertThat(shell(onTerminal)).contains("\033[1;31mFAIL");
        assertThat(shell("NO_COLOR=1 " + onTerminal)).contains("FAIL").doesNotContain("\033");
        assertThat(shell(report)).contains("FAIL").doesNotContain("\033");
    }

    /** With the libraries that conda-forge's build brings, since another user may not get into the cache folder. */
    private static void copyServer() throws IOException {
        String target = TestServers.named("redis-8.8.0");
        assumeTrue(target.startsWith("exec:"), "there is a server only in a container");
        Path installed = Path.of(target.substring("exec:".length())).getParent().getParent();
        for (String file : List.of("bin/redis-server", "lib/libssl.so.3", "lib/libcrypto.so.3")) {
            if (Files.exists(installed.resolve(file))) {
                Files.createDirectories(home.resolve(file).getParent());
                Files.copy(installed.resolve(file), home.resolve(file));
            }
        }
    }

    private static String shell(String command) throws Exception {
        List<String> words = new ArrayList<>();
        if (System.getProperty("user.name").equals("root")) {
            words.addAll(List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"));
        }
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        words.addAll(List.of("env", "-i", "PATH=/usr/bin:/bin", "TERM=xterm", "JAVA=" + java, "sh", "-c", command));
        Process process = new ProcessBuilder(words)
                .directory(home.toFile())
                .redirectErrorStream(true)
                .start();
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        process.waitFor();
        return out;
    }
}

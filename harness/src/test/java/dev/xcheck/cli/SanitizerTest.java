package dev.xcheck.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.target.TestServers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a sanitizer reports only when the server exits. */
class SanitizerTest {
    private static final String REPORT = """
            ==7==ERROR: LeakSanitizer: detected memory leaks

            Direct leak of 24 byte(s) in 1 object(s) allocated from:
                #0 0x7f1 in __interceptor_malloc asan_malloc_linux.cpp:69
                #1 0x551 in ztrymalloc_usable zmalloc.c:1
                #2 0x552 in createRecord stream.c:2

            SUMMARY: AddressSanitizer: 24 byte(s) leaked in 1 allocation(s).
            """;

    @TempDir
    Path folder;

    @Test
    void aLeakReportAtExitFailsTheRun() throws IOException {
        Cli run = runOnServerThatEndsBySaying(REPORT);

        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.out()).contains("LeakSanitizer: a leak in createRecord");
        assertThat(runOnServerThatEndsBySaying("bye").exitCode()).isZero();
    }

    /** The words come only after a clean exit, as a sanitizer's do. */
    private Cli runOnServerThatEndsBySaying(String words) throws IOException {
        Path report = Files.writeString(folder.resolve("report.txt"), words);
        Path server = Files.writeString(
                folder.resolve("redis-server"),
                "#!/bin/sh\n'%s' \"$@\" && cat '%s'\n".formatted(TestServers.program(), report));
        assertThat(server.toFile().setExecutable(true)).isTrue();
        return Cli.run(
                "fuzz",
                "--target",
                "exec:" + server,
                "--scripts",
                3,
                "--seed",
                1,
                "--checks",
                "reply,state,crash",
                "--jobs",
                1,
                "--out",
                folder.resolve("out"),
                "--corpus",
                folder.resolve("corpus"));
    }
}

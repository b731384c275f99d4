package dev.xcheck.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.target.TestServers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Exports and written replies, from the command line. */
class ExportCommandTest {
    private static final String CLAIM_AFTER_WAIT = """

            > XADD s 1-0 f v
            > XGROUP CREATE s g 0
            > XREADGROUP GROUP g c STREAMS s >
            > !wait 100
            > XAUTOCLAIM s g d 50 0 JUSTID
            1) "0-0"
            2) %s
            3) (empty array)
            """;

    @TempDir
    Path folder;

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    private Cli replay(String text) throws IOException {
        Path file = write("a.case", "xcheck-case: 1\n" + text);
        return Cli.run(
                "replay",
                file,
                "--jobs",
                1,
                "--target",
                TestServers.named("redis-8.2.3"),
                "--out",
                folder.resolve("out"));
    }

    @Test
    void aPastedTextIsExportedAsItsCommands() throws IOException {
        Path text = write("session.txt", "127.0.0.1:6379> XADD s 1-0 f v\n\"1-0\"\n127.0.0.1:6379> XLEN s\n");

        assertThat(Cli.run("export", text, "--as", "redis-cli").out()).isEqualTo("DEL s\nXADD s 1-0 f v\nXLEN s\n");
        assertThat(Cli.run("export", text, "--as", "sh").out()).contains("XLEN").doesNotContain("REPLICA_HOST");
        assertThat(Cli.run("export", text, "--as", "junit").exitCode()).isZero();
    }

    @Test
    void aShellScriptThatCouldNotTellIsRefusedWithTheReason() throws IOException {
        Cli export = Cli.run(
                "export", write("a.case", "xcheck-case: 1\n> WATCH s\n> @1 DEL s\n> MULTI\n> EXEC"), "--as", "sh");

        assertThat(export.exitCode()).isEqualTo(2);
        assertThat(export.out()).isEmpty();
        assertThat(export.err()).contains("cannot be exported as sh", "WATCH open", "export it as junit");
    }

    @Test
    void aFiledCaseIsExportedWithTheEvidenceOfItsRun() throws IOException {
        replay(
                "check: replica\nquirk: idle-reader-unsent\n> XGROUP CREATE s g 0 MKSTREAM\n> XREADGROUP GROUP g c STREAMS s >");
        Path finding = folder.resolve("out/findings/idle-reader-unsent");

        assertThat(Cli.run("export", finding.resolve("finding.case"), "--as", "markdown")
                        .out())
                .isEqualTo(Files.readString(finding.resolve("bug-report.md")))
                .contains("3) \"seen-time\"", "## Actual behavior\n\n```\n(empty array)\n```");
    }

    @Test
    void aReplyAfterAWaitIsThatOfAClockThatHasMoved() throws IOException {
        assertThat(replay(CLAIM_AFTER_WAIT.formatted("1) \"1-0\"")).exitCode()).isZero();
        assertThat(replay(CLAIM_AFTER_WAIT.formatted("(empty array)")).out())
                .contains("XAUTOCLAIM does not give the reply that the case expects");
    }

    @Test
    void aCaseThatWasFiledAsIfItsWaitsTookNoTimeStillPasses() throws IOException {
        assertThat(replay("found: redis 8.2.3, seed 1\n" + CLAIM_AFTER_WAIT.formatted("(empty array)"))
                        .exitCode())
                .isZero();
    }

    @Test
    void aReplyUnderABlockedReadIsWhatItGetsInTheEnd() throws IOException {
        String steps = """
                > @1 XREAD BLOCK 0 STREAMS s $
                1) 1) "s"
                   2) 1) 1) "1-0"
                         2) 1) "f"
                            2) "%s"
                > XADD s 1-0 f v
                """;

        assertThat(replay(steps.formatted("v")).exitCode()).isZero();
        assertThat(replay(steps.formatted("w")).exitCode()).isEqualTo(1);
        try (Stream<Path> findings = Files.list(folder.resolve("out/findings"))) {
            assertThat(Cli.run("export", findings.findFirst().orElseThrow().resolve("finding.case"), "--as", "sh")
                            .out())
                    .contains("expect step1 reply '[[\"s\", [[\"1-0\", [\"f\", \"w\"]]]]]'");
        }
    }
}

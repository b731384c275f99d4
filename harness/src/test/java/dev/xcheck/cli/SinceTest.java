package dev.xcheck.cli;

import static dev.xcheck.report.SampleRun.addFinding;
import static dev.xcheck.report.SampleRun.removeFinding;
import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.check.Severity;
import dev.xcheck.report.SampleRun;
import dev.xcheck.target.TestServers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SinceTest {
    @TempDir
    Path folder;

    @Test
    void saysWhatIsNewAndWhatIsFixedAndLeavesTheVerdictAlone() {
        SampleRun.in(folder.resolve("before"), report -> removeFinding(report, "approx-acked-noop"));
        SampleRun.in(folder.resolve("after"), report -> removeFinding(report, "idle-claimer-unsent"));

        Cli report = Cli.run("report", folder.resolve("after"), "--since", folder.resolve("before"), "--out", out());

        assertThat(report.out()).contains("""
                Since the earlier run on redis 8.2.3:
                new       A ~ trim with DELREF or ACKED removes nothing  [approx-acked-noop]
                fixed     A fruitless claim creates its consumer on the primary only  [idle-claimer-unsent]
                """);
        assertThat(report.exitCode()).isEqualTo(1);
        assertThat(out().resolve("summary.md")).content().contains("## Since the earlier run on redis 8.2.3\n\n- new");
    }

    @Test
    void aRunCanBeComparedWithTheOneThatItReplacesAndOtherScriptsFixNothing() throws IOException {
        replay("trim.txt", "XADD s 1-0 f v\nXTRIM s MAXLEN ~ 0 ACKED\n", "--as-read");

        Cli second = replay("length.txt", "XLEN s\n", "--since=" + out());

        assertThat(second.out()).contains("not seen  A ~ trim with DELREF or ACKED removes nothing");
        assertThat(second.exitCode()).isZero();
    }

    @Test
    void aGateThatIsReadBackKeepsEveryFindingSoNothingSeemsFixed() {
        Path gate = folder.resolve("gate");
        SampleRun.in(gate, report -> {
            report.put("command", "gate");
            for (int index : new int[] {1, 2}) {
                addFinding(report, "length-" + index, Severity.REPLY, "reply|reply|XLEN|too high", "XLEN s" + index)
                        .withObject("/internal")
                        .put("lead", "one key")
                        .put("index", index);
            }
        });

        assertThat(Cli.run("report", gate, "--since", gate, "--out", out()).out())
                .contains("Nothing is new, and nothing is fixed.");
        assertThat(out().resolve("findings/length-2")).isDirectory();
    }

    @Test
    void needsOneRunOnEachSide() {
        Path redis = folder.resolve("redis");
        Path fork = folder.resolve("fork");
        SampleRun.in(redis, report -> {});
        SampleRun.in(fork, report -> report.withObject("/target").put("name", "fork"));

        Cli missing = Cli.run("report", redis, "--since", folder.resolve("nowhere"), "--out", out());
        Cli several = Cli.run("report", redis, fork, "--since", redis, "--out", out());

        assertThat(missing.exitCode()).isEqualTo(2);
        assertThat(missing.err()).contains("--since: no report.json in");
        assertThat(several.exitCode()).isEqualTo(2);
        assertThat(several.err()).contains("these are 2 runs");
        assertThat(out()).doesNotExist();
    }

    private Cli replay(String name, String script, String option) throws IOException {
        return Cli.run(
                "replay",
                Files.writeString(folder.resolve(name), script),
                option,
                "--jobs",
                1,
                "--target",
                TestServers.named("redis-8.2.3"),
                "--out",
                out());
    }

    private Path out() {
        return folder.resolve("out");
    }
}

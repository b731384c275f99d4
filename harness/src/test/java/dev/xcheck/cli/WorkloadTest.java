package dev.xcheck.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.target.TestServers;
import dev.xcheck.target.resp.Pipeline;
import dev.xcheck.target.resp.Pipelining;
import dev.xcheck.target.resp.Polling;
import dev.xcheck.target.run.ServerSession;
import dev.xcheck.target.run.ServerTarget;
import dev.xcheck.tools.record.OrderPipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Texts, logs and programs as users bring them. */
class WorkloadTest {
    private static final String NEGATIVE_LAG = "setid-negative-lag, check state";

    @TempDir
    Path folder;

    private final String target = TestServers.named("redis-8.8.0");

    @Test
    void aRunThatFindsNothingPassesOnlyIfTheUserAcceptsWhatWasNotRead() throws IOException {
        Path text = write("issue.md", "```\nXADD s 1-0 f v\nleft: XDEL s 1-0\n```\n");

        Cli refused = check("replay", text);
        assertThat(refused.exitCode()).isEqualTo(2);
        assertThat(refused.out()).contains("line 3", "xcheck record", "--as-read");
        assertThat(folder.resolve("out/report.json")).content().contains("no-verdict");

        assertThat(check("replay", text, "--as-read").lastLine())
                .startsWith("PASS")
                .contains("1 line not understood");
        assertThat(folder.resolve("out/index.html")).content().contains("line 3");
    }

    @Test
    void aServerLoadsTheBaseOfAnAppendOnlyFolder() throws IOException {
        Path files = Files.createDirectory(folder.resolve("appendonlydir"));
        try (ServerSession live = ServerSession.start(
                TestServers.target(target).launcher(), ServerTarget.TIMEOUT, Pipelining.PIPELINED)) {
            Consumer<String> send = lines -> Stream.of(lines.split("; ", -1))
                    .forEach(line -> live.control().call(line.split(" ", -1)));
            send.accept(
                    "XADD s 1-0 f v; XADD s 2-0 f v; XADD s 3-0 f v; XGROUP CREATE s g 0; XREADGROUP GROUP g c STREAMS s >; XDEL s 1-0; CONFIG SET appendonly yes appendfsync always");
            Polling.orHang(
                    ServerTarget.TIMEOUT,
                    "never wrote its file",
                    () -> live.info("persistence").get("aof_rewrites").equals("1")
                            && live.info("persistence")
                                    .get("aof_rewrite_in_progress")
                                    .equals("0"));
            send.accept("XTRIM s MAXLEN 1; XSETID s 3-0 ENTRIESADDED 1");
            try (Stream<Path> written = Files.list(Path.of(
                    Pipeline.text(
                            live.control().call("CONFIG", "GET", "dir").items().get(1)),
                    "appendonlydir"))) {
                for (Path file : written.toList()) {
                    Files.copy(file, files.resolve(file.getFileName()));
                }
            }
        }
        Path increment = files.resolve("appendonly.aof.1.incr.aof");

        assertThat(check("shrink", files).out()).contains(NEGATIVE_LAG);
        assertThat(check("shrink", increment).out()).contains("the log starts in the middle");
        assertThat(check("shrink", increment, "--start", files.resolve("appendonly.aof.1.base.rdb"))
                        .out())
                .contains(NEGATIVE_LAG);
    }

    @Test
    void aComparisonNamesOnlyWhatTheLogReaches() throws IOException {
        String older = TestServers.named("redis-8.2.3");
        Path plain = write("plain.log", log("XADD s * f v", "XLEN s"));
        Path trimming =
                write("trim.log", log("XADD s * f v", "XADD s * f v", "XLEN s", "XTRIM s MAXLEN ~ 0 ACKED", "XLEN s"));

        assertThat(check("replay", plain, "--against", older).lastLine())
                .startsWith("PASS")
                .contains("0 new, 0 known");
        Cli differing = check("replay", trimming, "--against", older);
        assertThat(differing.lastLine()).startsWith("FAIL").contains("1 new");
        assertThat(differing.out())
                .contains("no-longer-approx-acked-noop", "line 4 of " + trimming)
                .doesNotContain("xnack", "0 DELREF");
    }

    @Test
    void aRecordedProgramShrinksToItsBug() throws IOException {
        Path python = write("repro.py", """
            import redis, sys
            db = redis.Redis(port=int(sys.argv[1]))
            first, second = (db.xadd("boxes", {"size": size}) for size in "SL")
            db.xgroup_create("boxes", "packers", id="0")
            db.xreadgroup("packers", "one", {"boxes": ">"})
            db.xtrim("boxes", maxlen=1, approximate=False)
            db.execute_command("XSETID", "boxes", second, "ENTRIESADDED", 1)
            """);
        Path recorded = folder.resolve("recorded.case");

        for (List<String> program : List.of(
                List.of(TestServers.python().toString(), python.toString(), "{port}"), OrderPipeline.command("lag"))) {
            assertThat(Cli.run(Stream.concat(
                                            Stream.of("record", "--target", target, "--to", recorded, "--"),
                                            program.stream())
                                    .toArray())
                            .exitCode())
                    .isZero();
            assertThat(check("shrink", recorded).out()).contains(NEGATIVE_LAG);
        }
    }

    @Test
    void recordRunsItsWordsAsTheyAreAndNeedsAStreamCommand() {
        Cli idle = Cli.run(
                "record",
                "--target",
                target,
                "--to",
                folder.resolve("none.case"),
                "--",
                "test",
                "$(touch " + folder.resolve("touched") + ")");

        assertThat(idle.exitCode()).isEqualTo(2);
        assertThat(idle.err()).contains("--port");
        assertThat(folder).isEmptyDirectory();
    }

    private static String log(String... commands) {
        return Stream.of(commands)
                .map(command -> "1790000000.000001 [0 a:1] \"" + command.replace(" ", "\" \"") + "\"\n")
                .collect(joining());
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    private Cli check(String command, Path input, Object... options) {
        return Cli.run(Stream.concat(
                        Stream.of(command, input, "--target", target, "--jobs", 1, "--out", folder.resolve("out")),
                        Stream.of(options))
                .toArray());
    }
}

package dev.xcheck.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.xcheck.target.TestServers;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Element;

class CommandLineTest {
    @TempDir
    Path folder;

    private record Result(int exitCode, String out, String err) {
        String lastLine() {
            return out.lines().reduce((earlier, later) -> later).orElse("");
        }
    }

    @Test
    void fuzzFindsBothQuirksAndFilesCasesThatTellTheFaultyReleaseFromTheMended() throws Exception {
        Result fuzz =
                check("redis-8.2.3", "fuzz", "--strict", "--checks", "reply,state", "--seed", "1", "--scripts", "600");

        assertThat(fuzz.exitCode()).isEqualTo(1);
        assertThat(fuzz.out()).contains("NEW  A ~ trim with DELREF or ACKED removes nothing");
        assertThat(fuzz.lastLine()).matches("FAIL  redis 8\\.2\\.3  [\\d,]+ commands.*  \\d new, 0 known  .*");
        Map<String, Integer> minima = Map.of("approx-acked-noop", 2, "setid-back-hides-entry", 8);
        for (JsonNode finding : report().get("findings")) {
            assertThat(finding.get("origin").asText()).isEqualTo("generated");
            assertThat(finding.get("script"))
                    .hasSizeLessThanOrEqualTo(
                            minima.getOrDefault(finding.get("id").asText(), 6));
            assertThat(folder.resolve("out").resolve(finding.get("repro").asText()))
                    .isExecutable();
        }
        assertThat(junit().getAttribute("failures"))
                .isEqualTo(Integer.toString(report().get("findings").size()));
        for (String quirk : List.of("approx-acked-noop", "acked-after-destroy")) {
            String filed = folder.resolve("corpus").resolve(quirk + ".case").toString();
            assertThat(check("redis-8.2.3", "replay", "--strict", filed).exitCode())
                    .isEqualTo(1);
            assertThat(check("redis-8.8.0", "replay", "--strict", filed).exitCode())
                    .isZero();
        }
    }

    @Test
    void aStockServerPassesTheGateWithItsKnownBugsInView() throws Exception {
        Result gate = check("redis-8.2.3", "gate", "--scripts", "150");

        assertThat(gate.exitCode()).as(gate.out()).isZero();
        assertThat(gate.out()).contains("https://github.com/redis/redis/issues/14552");
        assertThat(report().at("/coverage/commands/XADD/ok").asLong()).isPositive();
        assertThat(junit().getAttribute("failures")).isEqualTo("0");
        assertThat(folder.resolve("out/summary.md")).content().contains("**PASS");
        assertThat(folder.resolve("corpus")).doesNotExist();
    }

    @Test
    void aStrictGatePassesWithItsBaselineAndAMendedReleaseShowsWhatIsFixed() {
        String baseline = folder.resolve("accepted").toString();

        Result update = check(
                "redis-8.2.3", "gate", "--strict", "--scripts", "20", "--baseline", baseline, "--update-baseline");
        Result gate = check("redis-8.2.3", "gate", "--strict", "--scripts", "20", "--baseline", baseline);

        assertThat(update.exitCode()).as(update.out()).isZero();
        assertThat(gate.exitCode()).as(gate.out()).isZero();
        assertThat(check("redis-8.8.0", "replay", "--baseline", baseline).out())
                .contains("fixed     acked-after-destroy");
    }

    @Test
    void shrinkMinimisesAKnownBugInAPastedScript() throws IOException {
        Path pasted = Files.writeString(folder.resolve("pasted.txt"), """
                127.0.0.1:6379> PING
                PONG
                127.0.0.1:6379> xadd orders 7-1 item kettle
                "7-1"
                127.0.0.1:6379> xlen orders
                (integer) 1
                127.0.0.1:6379> xtrim orders maxlen ~ 0 acked
                (integer) 0
                """);

        Result faulty = check("redis-8.2.3", "shrink", pasted.toString());

        assertThat(faulty.exitCode()).isEqualTo(1);
        assertThat(faulty.out()).contains("  XADD s 1-0 f v\n  > XTRIM s MAXLEN ~ 0 ACKED\n");
        assertThat(faulty.err()).contains("PING");
        Result mended = check("redis-8.8.0", "shrink", pasted.toString());
        assertThat(mended.exitCode()).isZero();
        assertThat(mended.out()).contains("Nothing to shrink: redis 8.8.0").containsPattern("Wrote .*index.html");
    }

    @Test
    void aUsersTextStaysTextInEveryReport() throws Exception {
        Path hostile = Files.writeString(folder.resolve("a.case"), """
                xcheck-case: 1
                title: </failure><img src=x> \033[2J [a](b)
                known: valkey

                > XLEN s
                (integer) 1
                """);

        Result replay = check("redis-8.8.0", "replay", hostile.toString());

        assertThat(replay.out()).contains("</failure><img src=x> ?[2J").doesNotContain("\033");
        assertThat(junit().getElementsByTagName("img").getLength()).isZero();
        assertThat(folder.resolve("out/summary.md")).content().contains("\\<img src=x\\>", "\\[a\\](b)");
    }

    @Test
    void replayingAFindingWhereItLiesLeavesItThere() throws IOException {
        Path pasted = Files.writeString(folder.resolve("a.txt"), "XADD s MAXLEN ~ 0 ACKED 1 f v\n");
        check("redis-8.2.3", "shrink", pasted.toString());
        Path found = folder.resolve("out/findings/approx-acked-noop/finding.case");

        assertThat(check("redis-8.8.0", "replay", found.toString()).exitCode()).isZero();
        assertThat(found).exists();
    }

    @Test
    void aRunWithNoServerLeavesNoEarlierVerdictBehind() throws IOException {
        Files.createDirectories(folder.resolve("out"));
        Files.copy(
                Path.of("src/test/resources/dev/xcheck/format-1/run/report.json"), folder.resolve("out/report.json"));
        Files.writeString(folder.resolve("out/mine.txt"), "kept");

        Result result = run(
                "gate",
                "--target",
                "exec:" + folder.resolve("none"),
                "--out",
                folder.resolve("out").toString());

        assertThat(result.exitCode()).isEqualTo(3);
        assertThat(result.err()).startsWith("xcheck: ").doesNotContain("\tat ");
        assertThat(folder.resolve("out").toFile().list()).containsExactly("mine.txt");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            fuzz --time soon                 | '--time': 'soon' is not a time such as 30s
            fuzz --time 0s                   | the time must be above zero
            fuzz --scripts 0                 | --scripts takes a number from 1
            fuzz --jobs 0                    | --jobs takes a number from 1
            fuzz --checks reply,stat         | 'stat' is not one of reply, state,
            fuzz --only XREADD               | --only: 'XREADD' is not one of XADD,
            fuzz --resp 4                    | --resp takes 2 or 3
            fuzz --profile redis-3           | no profile is named 'redis-3'
            fuzz --stritc                    | Unknown option: '--stritc'
            gate --shard 4/4                 | I counts from 0 and must be below N
            gate --baseline no/such/folder   | add --update-baseline to create it
            gate --update-baseline           | --update-baseline needs --baseline DIR
            replay no-such.case              | cannot read no-such.case: no such file
            export a.case --as pdf           | 'pdf' is not one of redis-cli, sh,
            """)
    void badUsageIsExitTwoWithItsCause(String line, String message) {
        Result result = run(line.split(" ", -1));

        assertThat(result.exitCode()).isEqualTo(2);
        assertThat(result.err()).contains(message).doesNotContain("\tat ");
    }

    private JsonNode report() throws IOException {
        return new ObjectMapper().readTree(folder.resolve("out/report.json").toFile());
    }

    private Element junit() throws Exception {
        return DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(folder.resolve("out/junit.xml").toFile())
                .getDocumentElement();
    }

    private Result check(String release, String... args) {
        List<String> line = new ArrayList<>(List.of(args));
        line.addAll(List.of("--target", TestServers.named(release)));
        line.addAll(List.of("--out", folder.resolve("out").toString()));
        line.addAll(List.of("--corpus", folder.resolve("corpus").toString()));
        return run(line.toArray(String[]::new));
    }

    private static Result run(String... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exitCode = Main.execute(
                Main.commandLine().setOut(new PrintWriter(out, true)).setErr(new PrintWriter(err, true)), args);
        return new Result(exitCode, out.toString(), err.toString());
    }

    @Test
    void refusesABlankTargetAndAnArgumentThatScriptsWouldUndo() {
        Cli blank = Cli.run("gate", "--target", "", "--out", folder.resolve("out"));
        Cli undone = Cli.run("gate", "--server-arg=--activedefrag", "--server-arg=yes", "--out", folder.resolve("out"));

        assertThat(List.of(blank, undone)).extracting(Cli::exitCode).containsOnly(2);
        assertThat(blank.err()).contains("--target");
        assertThat(undone.err()).contains("activedefrag would have no effect");
    }
}

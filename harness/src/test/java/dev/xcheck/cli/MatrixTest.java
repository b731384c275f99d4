package dev.xcheck.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.xcheck.target.TestServers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MatrixTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String NO_TRIM = "\n> XADD s 1-0 f v\n> XTRIM s MAXLEN ~ 0 ACKED\n";

    @TempDir
    static Path runs;

    @TempDir
    Path folder;

    @BeforeAll
    static void replayOnTwoServers() throws IOException {
        Path cases = Files.createDirectory(runs.resolve("cases"));
        Map<String, String> texts = Map.of(
                "own",
                "quirk: approx-acked-noop\n" + NO_TRIM,
                "bystander",
                "title: a | b <i>\n" + NO_TRIM,
                "mended",
                "check: reply\nknown: redis >=8.8.0\n\n> XLEN s\n",
                "too-new",
                "check: reply\n" + NO_TRIM + "> XCFGSET s IDMP-MAXSIZE 1\n",
                "copied",
                "check: replica\n\n> XLEN s\n",
                "misspelt",
                "known: redis <8.8.0\n\n> XLEN s\n(integer) 1\n");
        for (Map.Entry<String, String> text : texts.entrySet()) {
            Files.writeString(cases.resolve(text.getKey() + ".case"), "xcheck-case: 1\n" + text.getValue());
        }
        for (String release : new String[] {"redis-8.2.3", "redis-8.8.0"}) {
            Cli.run(
                    "replay",
                    cases,
                    "--checks",
                    "reply,state",
                    "--jobs",
                    1,
                    "--target",
                    TestServers.named(release),
                    "--out",
                    runs.resolve(release));
        }
    }

    @Test
    void tellsEveryResultApart() throws IOException {
        Cli report = report(runs.resolve("redis-8.2.3"), runs.resolve("redis-8.8.0"));

        Map<String, String> results = new HashMap<>();
        for (JsonNode row :
                JSON.readTree(folder.resolve("out/matrix.json").toFile()).get("cases")) {
            results.put(
                    row.get("id").asText(),
                    row.at("/results/0").asText() + " " + row.at("/results/1").asText());
        }
        assertThat(results)
                .containsEntry("approx-acked-noop", "known passed")
                .containsEntry("bystander", "other passed")
                .containsEntry("mended", "passed fixed")
                .containsEntry("too-new", "not-run passed")
                .containsEntry("copied", "not-run not-run")
                .containsEntry("misspelt", "known new")
                .containsEntry("acked-after-destroy", "known not-run");
        assertThat(report.exitCode()).isEqualTo(1);
        assertThat(report.out()).containsPattern("misspelt +known +NEW\n");
        assertThat(report.lastLine()).isEqualTo("FAIL  2 servers  6 cases  1 failed, 0 passed, 1 with no verdict");
        assertThat(folder.resolve("out/summary.md"))
                .content()
                .contains("| bystander: a \\| b \\<i\\> | other | pass |");
        assertThat(folder.resolve("out/servers/2-redis-8-8-0/findings/misspelt/repro.sh"))
                .exists();
    }

    @Test
    void aDefectOfRedisDoesNotNameTheBugOfAnotherImplementation() throws IOException {
        Path script = Files.writeString(
                folder.resolve("trim.case"),
                "xcheck-case: 1\nquirk: lag-after-trim\n\n> XADD s 1-0 f v\n> XTRIM s MAXLEN 0\n");
        Cli.run("replay", script, "--target", TestServers.kvrocks(), "--out", folder.resolve("kvrocks"));

        assertThat(report(runs.resolve("redis-8.2.3"), folder.resolve("kvrocks"))
                        .out())
                .containsPattern("lag-after-trim +- +other\n")
                .containsPattern("state-xtrim-\\w+ +- +NEW\n");
    }

    @Test
    void aCaseThatShowsTwoDefectsStandsForItsOwn() throws IOException {
        Path run = folder.resolve("run");
        Cli.run(
                "replay",
                "../corpus/redis/defects/wrapped-count-unsent.case",
                "--jobs",
                1,
                "--target",
                TestServers.named("redis-8.2.3"),
                "--out",
                run);

        JsonNode report = JSON.readTree(run.resolve("report.json").toFile());
        assertThat(report.get("findings").findValuesAsText("id")).contains("entries-added-wraps");
        assertThat(report.at("/cases/0/finding").asText()).isEqualTo("wrapped-count-unsent");
    }

    @Test
    void aServerIsNotNewOnACaseWhoseCommandsItLacks() throws IOException {
        Path cases = Files.createDirectory(folder.resolve("cases"));
        Files.writeString(
                cases.resolve("of-feature.case"), "xcheck-case: 1\n\n> XADD s 1-0 f v\n> XDELEX s IDS 1 1-0\n");
        Files.writeString(cases.resolve("of-command.case"), "xcheck-case: 1\n\n> XADD s 1-0 f v\n> XREVRANGE s + -\n");
        Cli.run(
                "replay",
                cases,
                "--checks",
                "reply,state",
                "--jobs",
                1,
                "--target",
                TestServers.named("redis-8.8.0"),
                "--server-arg=--rename-command",
                "--server-arg=XREVRANGE",
                "--server-arg=hidden",
                "--out",
                folder.resolve("renamed"));
        Cli.run("replay", cases, "--jobs", 1, "--target", TestServers.kvrocks(), "--out", folder.resolve("kvrocks"));

        assertThat(report(folder.resolve("renamed"), folder.resolve("kvrocks")).out())
                .containsPattern("of-feature +pass +-\n")
                .containsPattern("of-command +- +\\w+\n");
    }

    @Test
    void passesOnlyIfEveryServerHasEveryShard() throws IOException {
        Path whole = folder.resolve("whole");
        Cli.run("replay", runs.resolve("cases/own.case"), "--target", TestServers.named("redis-8.2.3"), "--out", whole);
        Path first = fork("first", report -> report.put("shard", "0/2").putArray("unchecked"));
        Path second = fork("second", report -> report.put("shard", "1/2").putArray("unchecked"));

        assertThat(report(whole, first, second).lastLine()).startsWith("PASS  2 servers");
        assertThat(report(whole, first).exitCode()).isEqualTo(3);
        assertThat(report(whole, first, second, folder.resolve("died")).exitCode())
                .isEqualTo(3);
        assertThat(report(whole, folder.resolve("died")).exitCode()).isEqualTo(3);
        assertThat(folder.resolve("out/servers")).doesNotExist();
        assertThat(folder.resolve("out/matrix.json")).doesNotExist();
    }

    @Test
    void aBugThatTheProbesShowIsNotHeldAgainstEachCaseThatMeetsIt() throws IOException {
        Path broken = fork("broken", report -> {
            report.get("findings").forEach(finding -> ((ObjectNode) finding).put("status", "new"));
            report.get("cases").forEach(stored -> {
                if (stored.has("finding")) {
                    ((ObjectNode) stored).put("result", "new");
                }
            });
        });

        assertThat(report(runs.resolve("redis-8.2.3"), broken).out())
                .containsPattern("approx-acked-noop +known +NEW\n")
                .containsPattern("misspelt +known +NEW\n")
                .containsPattern("bystander +other +other\n");
    }

    @Test
    void twoBuildsOfOneVersionGetAColumnEach() throws IOException {
        Path other = fork(
                "other",
                report -> report.withObject("/target").put("name", "redis").put("source", "elsewhere"));

        assertThat(report(runs.resolve("redis-8.2.3"), other).out())
                .startsWith("Nothing is new, and nothing is fixed.");
        assertThat(JSON.readTree(folder.resolve("out/matrix.json").toFile()).findValuesAsText("label"))
                .containsExactly("redis 8.2.3", "redis 8.2.3 (2)");
    }

    @Test
    void aReportThatListsNoCasesStillShowsItsFindings() throws IOException {
        Path older = fork(
                "older",
                report -> report.without(List.of("cases", "progress"))
                        .withObject("/coverage")
                        .remove("options"));

        assertThat(report(runs.resolve("redis-8.2.3"), older).out())
                .containsPattern("misspelt +known +known\n")
                .containsPattern("mended +pass +-\n");
    }

    /** The passing run, as if of another server. */
    private Path fork(String name, Consumer<ObjectNode> change) throws IOException {
        ObjectNode report = (ObjectNode)
                JSON.readTree(runs.resolve("redis-8.2.3/report.json").toFile());
        report.withObject("/target").put("name", "fork");
        change.accept(report);
        JSON.writeValue(
                Files.createDirectory(folder.resolve(name))
                        .resolve("report.json")
                        .toFile(),
                report);
        return folder.resolve(name);
    }

    private Cli report(Path... folders) {
        return Cli.run(Stream.concat(Stream.of("report", "--out", folder.resolve("out")), Stream.of(folders))
                .toArray());
    }
}

package dev.xcheck.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.xcheck.cases.Case;
import dev.xcheck.cases.CaseFiles;
import dev.xcheck.cases.CaseWriter;
import dev.xcheck.model.profile.Feature;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.report.json.ReportJson;
import dev.xcheck.target.TestServers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Users keep files like these, so every later version must read them. If a test fails, mend the code, not the file. */
class FormatOneTest {
    private static final Path FIXTURES = Path.of("src/test/resources/dev/xcheck/format-1");

    @TempDir
    Path out;

    @Test
    void aCaseKeepsEveryHeaderStepAndReply() throws IOException {
        Path file = FIXTURES.resolve("sample.case");

        Case sample = CaseFiles.read(file);

        assertThat(CaseWriter.write(sample).lines())
                .containsAll(Files.readAllLines(file).stream()
                        .filter(line -> !line.startsWith("#"))
                        .toList());
    }

    @Test
    void aBaselineStillExcusesItsBug() {
        Path baseline = FIXTURES.resolve("baseline");
        String target = TestServers.named("redis-8.2.3");

        Cli replay = Cli.run("replay", baseline, "--strict", "--baseline", baseline, "--target", target, "--out", out);

        assertThat(replay.lastLine()).startsWith("PASS").contains("  0 new, 1 known");
    }

    @Test
    void aReportGivesItsVerdictAndKeepsEveryField() throws IOException {
        Cli report = Cli.run("report", FIXTURES.resolve("run"), "--out", out);

        assertThat(report.exitCode()).isEqualTo(1);
        assertThat(report.lastLine()).isEqualTo("FAIL  redis 8.2.3  10 commands  2 new, 1 known");
        JsonNode old = read(FIXTURES.resolve("run"));
        // Which switches and marks there are is the model's affair.
        old.withObject("/target").remove("switches");
        old.withObject("/coverage/marks").retain("node-opened-first");
        assertKept(old, read(out), "");
    }

    private static JsonNode read(Path folder) throws IOException {
        return new ObjectMapper().readTree(folder.resolve("report.json").toFile());
    }

    private static void assertKept(JsonNode old, JsonNode now, String path) {
        if (old.isObject()) {
            old.properties().stream()
                    .filter(field -> !field.getKey().equals("internal"))
                    .forEach(field ->
                            assertKept(field.getValue(), now.path(field.getKey()), path + "/" + field.getKey()));
        } else if (old.isArray()) {
            assertThat(now).as(path).hasSameSizeAs(old);
            for (int i = 0; i < old.size(); i++) {
                assertKept(old.get(i), now.path(i), path + "/" + i);
            }
        } else {
            assertThat(now.toString()).as(path).isEqualTo(old.toString());
        }
    }

    @Test
    void aReportKeepsTheBehaviourOfSwitchesThatItDidNotKnow() {
        Profile switches = ReportJson.read(Path.of("src/test/resources/dev/xcheck/format-1/run/report.json"))
                .server()
                .switches();
        assertThat(switches.switches())
                .contains(Feature.DELETE_POLICIES, Feature.TRIM_POLICIES, Quirk.EMPTIED_NODE_KEPT);
    }
}

package dev.xcheck.report.html;

import static dev.xcheck.text.Browser.MARKUP;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.xcheck.report.folder.OutFolder;
import dev.xcheck.report.json.ReportJson;
import dev.xcheck.report.matrix.Matrix;
import dev.xcheck.result.RunResult;
import dev.xcheck.text.Browser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(Browser.Shared.class)
class RunPageTest {
    private static final Path SAMPLE = Path.of("src/test/resources/dev/xcheck/format-1/run/report.json");
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String FINDING = "#finding-acked-after-destroy ";

    private final Browser browser;

    @TempDir
    Path folder;

    RunPageTest(Browser browser) {
        this.browser = browser;
    }

    @Test
    void showsTheVerdictAndThenEachFinding() throws IOException {
        open(sample(report -> {}));

        assertThat(browser.texts("h1")).containsExactly("FAIL 2 new findings in redis 8.2.3");
        assertThat(browser.texts("main h2"))
                .map(heading -> heading.replaceFirst("(?<=[a-z])\\W*[A-Z\\d].*", ""))
                .containsExactly("Findings", "Known defects", "Coverage", "Untested", "Progress");
        assertThat(browser.texts(FINDING + ".failing code")).containsExactly("XDELEX s ACKED IDS 1 1-0");
        assertThat(browser.texts(FINDING + "mark")).containsExactly("1", "2");
        assertThat(browser.texts(FINDING + ".slot")).containsExactly("1-0 f v");
        assertThat(browser.texts(FINDING + ".group .name code")).containsExactly("h");
        browser.assertSound();
    }

    @Test
    void copiesAnExportOrElseShowsIt() throws IOException {
        open(sample(report -> {}));
        assertThat(browser.texts(FINDING + "button")).containsExactly("redis-cli", "sh", "junit", "tcl", "markdown");

        browser.run("navigator.clipboard.writeText = async text => window.copied = text");
        browser.find(FINDING + "button:nth-of-type(2)").click();
        assertThat(folder.resolve("out/findings/acked-after-destroy/repro.sh"))
                .hasContent(browser.run("return window.copied").toString());

        browser.run("navigator.clipboard.writeText = undefined");
        browser.find(FINDING + "button").click();
        assertThat(browser.run("return getSelection().toString()").toString()).contains("XGROUP DESTROY s g");
    }

    @Test
    void aClickOpensAFindingCopiesAnExportAndFollowsALink() throws IOException {
        open(sample(report -> {}));
        String known = "#finding-approx-acked-noop ";
        assertThat(browser.texts(known + "button")).isEmpty();

        browser.find(known + "summary").click();
        assertThat(browser.texts(known + "button")).isNotEmpty();

        browser.find(known + "button").click();
        assertThat(browser.find(known + "[role=status]:not(:empty)").getText()).isEqualTo("Copied as redis-cli");

        browser.find("nav a[href='#untested']").click();
        assertThat(browser.run("return location.hash")).isEqualTo("#untested");
        browser.assertSound();
    }

    @Test
    void aPassShowsWhatWasCoveredOfWhatTheServerHas() throws IOException {
        open(sample(report -> report.withArray("findings").removeAll()));

        assertThat(browser.texts("h1")).containsExactly("PASS Nothing new in redis 8.2.3");
        assertThat(browser.texts(".commands code")).contains("XADD", "XDELEX").doesNotContain("XNACK");
        assertThat(browser.texts(".hit:not(.missed)")).contains("MKSTREAM").doesNotContain("NOACK");
    }

    @Test
    void showsNoticesAndTheSecondServer() throws IOException {
        open(sample(report -> {
            ObjectNode second = report.withObject("/target").deepCopy().put("version", "8.8.0");
            report.withObject("/target").set("against", second);
            report.withArray("notices").add("XINFO STREAM has a new field");
        }));

        assertThat(browser.texts("h1")).containsExactly("FAIL 2 new findings in redis 8.2.3 against redis 8.8.0");
        assertThat(browser.texts(FINDING + ".expected h4")).containsExactly("EXPECTED, AS ON REDIS 8.8.0");
        assertThat(browser.texts("#notices li")).containsExactly("XINFO STREAM has a new field");
    }

    @Test
    void aCellOfTheMatrixLeadsToItsFinding() throws IOException {
        openMatrix(
                sample(report -> {}),
                sample(report -> report.withObject("/target").put("name", "fork")));
        assertThat(browser.texts("tbody .cell")).containsExactly("NEW", "NEW", "NEW", "NEW", "known", "known");

        browser.find("tbody td:last-child .known").click();

        browser.find("#finding-approx-acked-noop[open]");
        assertThat(browser.texts("h1")).containsExactly("FAIL 2 new findings in fork 8.2.3");
    }

    @Test
    void markupStaysText() throws IOException {
        RunResult hostile = sample(report -> {
            report.put("cutShort", MARKUP)
                    .put("options", MARKUP)
                    .withArray("untested")
                    .add(MARKUP);
            report.withObject("/target").put("name", MARKUP).put("source", MARKUP);
            report.withObject("/cases/0").put("title", MARKUP).put("upstream", "javascript:alert(1)");
            for (JsonNode finding : report.get("findings")) {
                ((ObjectNode) finding)
                        .put("actual", MARKUP)
                        .put("explanation", MARKUP)
                        .put("serverLog", MARKUP);
                finding.withObject("/internal")
                        .put(
                                "caseText",
                                "xcheck-case: 1\nupstream: javascript:alert(1)\ntitle: " + MARKUP + "\n\n"
                                        + ("> XADD s * f \"" + MARKUP + "\"\n").repeat(5));
            }
        });

        open(hostile);
        assertThat(browser.texts(FINDING + ":is(.title, .actual pre, .log)")).containsExactly(MARKUP, MARKUP, MARKUP);
        assertThat(browser.texts(FINDING + ".failing code")).containsExactly("XADD s * f \"" + MARKUP + "\"");
        assertThat(browser.texts("a[href^=javascript]")).isEmpty();
        browser.assertSound();

        openMatrix(hostile, sample(report -> {}));
        assertThat(browser.texts("tbody th")).anyMatch(title -> title.startsWith(MARKUP));
        assertThat(browser.texts("a[href^=javascript]")).isEmpty();
        browser.assertSound();
    }

    private RunResult sample(Consumer<ObjectNode> change) throws IOException {
        ObjectNode report = (ObjectNode) JSON.readTree(SAMPLE.toFile());
        change.accept(report);
        JSON.writeValue(folder.resolve("report.json").toFile(), report);
        return ReportJson.read(folder.resolve("report.json"));
    }

    private void open(RunResult run) {
        new OutFolder(folder.resolve("out")).write(run);
        browser.open(folder.resolve("out/index.html").toUri());
    }

    private void openMatrix(RunResult first, RunResult second) {
        Map<Path, RunResult> runs = new LinkedHashMap<>();
        runs.put(Path.of("first"), first);
        runs.put(Path.of("second"), second);
        new OutFolder(folder.resolve("matrix")).write(Matrix.of(runs, List.of()));
        browser.open(folder.resolve("matrix/index.html").toUri());
    }
}

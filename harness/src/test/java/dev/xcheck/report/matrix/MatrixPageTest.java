package dev.xcheck.report.matrix;

import static dev.xcheck.report.SampleRun.addFinding;
import static dev.xcheck.report.SampleRun.find;
import static dev.xcheck.report.SampleRun.removeFinding;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.xcheck.check.Severity;
import dev.xcheck.report.SampleRun;
import dev.xcheck.report.folder.OutFolder;
import dev.xcheck.result.RunResult;
import dev.xcheck.text.Browser;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(Browser.Shared.class)
class MatrixPageTest {

    private final Browser browser;

    @TempDir
    Path folder;

    MatrixPageTest(Browser browser) {
        this.browser = browser;
    }

    @Test
    void hasTotalsForEachServerAndASeverityForEachBug() {
        open(List.of(report -> {}, MatrixPageTest::asFork));

        assertThat(browser.texts(".cases .cell")).containsExactly("NEW", "NEW", "NEW", "-", "known", "known");
        assertThat(browser.texts(".totals tr"))
                .containsExactly(
                        "Totals",
                        "NEW fails, and nothing excuses it 2 1",
                        "known fails, as a case or the baseline says it does 1 1",
                        "- was not run there 0 1");
        assertThat(browser.texts("[data-case=idle-claimer-unsent] th p"))
                .containsExactly("data fails on 1 of 1 tried idle-claimer-unsent upstream");
        assertThat(browser.texts("[title]")).isEmpty();
        browser.assertSound();
    }

    @ParameterizedTest
    @ValueSource(ints = {Browser.PHONE, Browser.DESKTOP})
    void aCellLeadsToItsOwnFindingOrItsReasonAndThereIsAWayBack(int width) {
        browser.resize(width);
        open(List.of(report -> {}, MatrixPageTest::asFork));

        browser.find("[data-case=approx-acked-noop] td:last-child a").click();
        assertThat(browser.inView("#finding-approx-acked-noop[open] .title")).isTrue();
        assertThat(browser.texts("h1")).containsExactly("FAIL 1 new finding in fork 8.2.3");
        assertThat(browser.inView(".back a")).isTrue();

        browser.find(".back a").click();
        browser.find("[data-case=idle-claimer-unsent] td:last-child a").click();
        assertThat(browser.inView("[open] #case-idle-claimer-unsent")).isTrue();
        assertThat(browser.texts("#case-idle-claimer-unsent span")).containsExactly("Not run: it has no replicas");
    }

    @ParameterizedTest
    @ValueSource(ints = {Browser.PHONE, 900, Browser.DESKTOP})
    void theNamesOfTheServerAndTheCaseStayInViewOfTheLastCell(int width) {
        browser.resize(width);
        open(Collections.nCopies(13, report -> {
            report.withArray("findings").removeAll();
            report.withArray("cases").removeAll();
            for (int i = 0; i < 40; i++) {
                report.withArray("cases")
                        .addObject()
                        .put("id", "case-" + i)
                        .put("title", "A case")
                        .put("result", "passed");
            }
        }));

        browser.find(".cases tr:last-child td:last-child").click();

        assertThat(browser.inView(".cases tr:last-child td:last-child")).isTrue();
        assertThat(browser.inView(".totals th")).isFalse();
        assertThat(browser.inView("thead th:last-child a")).isTrue();
        assertThat(browser.inView(".cases tr:last-child th")).isTrue();
    }

    @Test
    void whatFailsTheRunComesFirst() {
        Consumer<ObjectNode> failing = report -> {
            report.withArray("cases")
                    .removeIf(stored -> stored.get("result").asText().equals("new"));
            addFinding(report, "down", Severity.CRASH, "crash|server|XLEN|crashed by signal 11", "XLEN s");
        };
        open(List.of(
                failing,
                report -> report.remove(List.of("cases")).withArray("findings").removeAll()));

        assertThat(browser.texts(".hint b")).containsExactly("Failed: redis 8.2.3.");
        assertThat(browser.texts(".cases code"))
                .containsExactly("down", "acked-after-destroy", "idle-claimer-unsent", "approx-acked-noop");
    }

    @Test
    void whatIsNewInTheSecondOfTwoRunsLeadsToItsFinding() {
        open(List.of(report -> removeFinding(report, "acked-after-destroy"), report -> {}));

        browser.find(".changes a").click();

        assertThat(browser.find("#finding-acked-after-destroy[open] .added").getText())
                .isEqualTo("new this run");
    }

    /** One case cannot run there, and another is recorded with a second bug that its script shows. */
    private static void asFork(ObjectNode report) {
        report.withObject("/target").put("name", "fork");
        removeFinding(report, "idle-claimer-unsent");
        find(report, "cases", "idle-claimer-unsent")
                .put("result", "not-run")
                .put("reason", "it has no replicas")
                .remove("finding");
        find(report, "cases", "approx-acked-noop").put("finding", "acked-after-destroy");
    }

    private void open(List<Consumer<ObjectNode>> changes) {
        Map<Path, RunResult> runs = new LinkedHashMap<>();
        changes.forEach(change -> runs.put(Path.of("run-" + runs.size()), SampleRun.in(folder, change)));
        new OutFolder(folder.resolve("matrix")).write(Matrix.of(runs, List.of()));
        browser.open(folder.resolve("matrix/index.html").toUri());
    }
}

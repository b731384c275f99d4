package dev.xcheck.report.html;

import static dev.xcheck.report.SampleRun.addFinding;
import static dev.xcheck.report.SampleRun.find;
import static dev.xcheck.report.SampleRun.removeFinding;
import static dev.xcheck.text.Browser.MARKUP;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.xcheck.cases.Case;
import dev.xcheck.cases.Corpus;
import dev.xcheck.check.DifferenceKind;
import dev.xcheck.check.Severity;
import dev.xcheck.model.profile.Release;
import dev.xcheck.report.SampleRun;
import dev.xcheck.report.folder.OutFolder;
import dev.xcheck.report.matrix.Matrix;
import dev.xcheck.result.RunResult;
import dev.xcheck.text.Browser;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(Browser.Shared.class)
class RunPageTest {

    private static final String FINDING = "#finding-acked-after-destroy ";

    private final Browser browser;

    @TempDir
    Path folder;

    RunPageTest(Browser browser) {
        this.browser = browser;
    }

    @Test
    void showsTheVerdictAndThenEachFinding() {
        open(sample(report -> {}));

        assertThat(browser.texts("h1")).containsExactly("FAIL 2 new findings in redis 8.2.3");
        assertThat(browser.texts("main h2"))
                .map(heading -> heading.replaceFirst("(?<=[a-z])\\W*[A-Z\\d].*", ""))
                .containsExactly("Findings", "Known defects", "Left out", "Coverage", "Progress");
        assertThat(browser.texts(FINDING + ".failing code")).containsExactly("XDELEX s ACKED IDS 1 1-0");
        assertThat(browser.texts(FINDING + "mark")).containsExactly("1", "2");
        assertThat(browser.texts(FINDING + ".slot")).containsExactly("1-0 f v");
        assertThat(browser.texts(FINDING + ".group .name code")).containsExactly("h");
        browser.assertSound();
    }

    @ParameterizedTest
    @ValueSource(ints = {Browser.PHONE, Browser.DESKTOP})
    void fitsTheScreenInBothThemesAndKeepsNothingInATooltip(int width) {
        browser.resize(width);
        open(sample(report -> find(report, "findings", "acked-after-destroy").put("status", "flaky")));
        browser.find(".omitted a[href='#commands']").click();

        browser.assertFits();
        assertThat(browser.texts(FINDING + ".note")).singleElement().asString().startsWith("It did not come back");
        assertThat(browser.texts(FINDING + ".meta")).containsExactly("reply check \u00b7 5 steps");
        assertThat(browser.texts(".hit")).contains("MKSTREAM 1", "NOACK 0");
        assertThat(browser.texts("[title]:not(.drawing *)")).isEmpty();
        String light = browser.find("body").getCssValue("background-color");
        browser.prefer(Browser.Theme.DARK);
        assertThat(browser.find("body").getCssValue("background-color")).isNotEqualTo(light);
    }

    @Test
    void anExportThatCannotShowTheBugIsDisabledAndSaysWhy() {
        browser.resize(Browser.PHONE);
        open(sample(report -> {}));
        String ofReplica = "#finding-idle-claimer-unsent ";

        List<String> disabled = browser.texts(ofReplica + "button:disabled");

        assertThat(disabled).contains("junit").doesNotContain("markdown");
        assertThat(browser.texts(ofReplica + ".lacking")).allMatch(reason -> reason.matches("Not as [a-z, -]+: \\S.+"));
        assertThat(String.join("\n", browser.texts(ofReplica + ".lacking"))).contains(disabled);
    }

    @Test
    void aFindingAboutACopyNamesBothSidesAndWhatShouldReachTheCopy() {
        open(sample(report -> {}));
        String ofReplica = "#finding-idle-claimer-unsent ";

        assertThat(browser.texts(ofReplica + ".contrast h4"))
                .containsExactly("EXPECTED, FROM THE PRIMARY", "ACTUAL, ON A REPLICA");
        assertThat(browser.texts(ofReplica + ".event")).containsExactly("passes on XGROUP CREATECONSUMER s g c");
        assertThat(browser.find(ofReplica + ".how").getText()).contains("send the query to both");
    }

    @Test
    void aFindingAboutATimerOrAnEventShowsWhatShouldHappenWhen() {
        open(sample(report -> {
            report.withArray("findings").removeAll();
            addFinding(
                    report,
                    "timer",
                    Severity.REPLY,
                    "blocking|timeout||" + DifferenceKind.Special.LATE.words(),
                    "@1 XREAD BLOCK 100 STREAMS s $",
                    "!wait 60",
                    "!wait 400",
                    "XLEN s");
            addFinding(
                    report,
                    "event",
                    Severity.REPLY,
                    "events|reply|XADD|too few",
                    "XADD s 1-0 f v",
                    "XADD s MAXLEN 1 2-0 f v");
        }));

        assertThat(browser.texts("#finding-timer .script li"))
                .containsExactly(
                        "1 @1 XREAD BLOCK 100 STREAMS s $ client 1 blocks",
                        "2 !wait 60 60 ms have passed in all",
                        "3 !wait 400 460 ms have passed in all client 1 gets (nil array)",
                        "4 XLEN s");
        assertThat(browser.texts("#finding-timer .expected h4")).containsExactly("EXPECTED BY NOW");
        assertThat(browser.texts("#finding-event .failing .event"))
                .containsExactly("notifies xadd s", "notifies xtrim s");
    }

    @Test
    void aLongRunOfStepsIsOneLineAndLaterStepsKeepTheirNumbers() {
        RunResult run = sample(report -> {
            report.withArray("findings").removeAll();
            addFinding(report, "long", Severity.REPLY, "reply|reply|XADD|too high", "!repeat 1200 XADD s {i}-0 f v");
        });
        open(run);

        assertThat(browser.texts(".script li"))
                .containsExactly("1\u20131,199 !repeat 1199 XADD s {i}-0 f v", "1,200 XADD s 1200-0 f v");
        assertThat(folder.resolve("out/summary.md")).content().contains("""
                      !repeat 1199 XADD s {i}-0 f v
                    > XADD s 1200-0 f v
                        at step   1,200
                """);
    }

    @Test
    void aFixedDefectIsNotAKnownOne() {
        open(sample(report -> find(report, "findings", "acked-after-destroy").put("status", "fixed")));

        assertThat(browser.texts("nav a")).startsWith("Findings 1", "Fixed 1", "Known 1");
        assertThat(browser.texts("#fixed .title"))
                .containsExactly("A destroyed group goes on protecting entries from ACKED");
        assertThat(browser.texts("#known .title")).containsExactly("A ~ trim with DELREF or ACKED removes nothing");
        assertThat(folder.resolve("out/summary.md"))
                .content()
                .contains("## Fixed\n\n- `acked-after-destroy`", "## Known defects\n\n- `approx-acked-noop`");
    }

    @ParameterizedTest
    @ValueSource(ints = {Browser.PHONE, Browser.DESKTOP})
    void aPassSaysInItsFirstScreenWhatItLeftOut(int width) {
        browser.resize(width);
        open(sample(report -> {
            removeFinding(report, "acked-after-destroy");
            removeFinding(report, "idle-claimer-unsent");
            report.withArray("cases").removeAll();
        }));
        long defects = Corpus.bundled().stream()
                .filter(stored -> stored.known().contains(Release.of("redis", "8.2.3")))
                .map(Case::id)
                .distinct()
                .count();

        assertThat(browser.texts(".omitted li"))
                .startsWith(
                        "No script was generated", (defects - 1) + " of " + defects + " known defects not looked for")
                .anyMatch(count -> count.matches("\\d+ of \\d+ checks turned off"))
                .anyMatch(count -> count.matches("\\d+ of \\d+ commands never sent"));
        assertThat(browser.inView(".omitted li:last-child")).isTrue();

        browser.find(".omitted a[href='#unsought']").click();
        assertThat(browser.inView("#unsought[open] li")).isTrue();
        assertThat(browser.texts("#unsought li"))
                .contains("A destroyed group goes on protecting entries from ACKED upstream")
                .noneMatch(title -> title.startsWith("A ~ trim with DELREF"));
    }

    @Test
    void copiesAnExportOrElseShowsIt() {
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
    void aClickOpensAFindingCopiesAnExportAndFollowsALink() {
        open(sample(report -> {}));
        String known = "#finding-approx-acked-noop ";
        assertThat(browser.texts(known + "button")).isEmpty();

        browser.find(known + "summary").click();
        assertThat(browser.texts(known + "button")).isNotEmpty();

        browser.find(known + "button").click();
        assertThat(browser.find(known + "[role=status]:not(:empty)").getText()).isEqualTo("Copied as redis-cli");

        browser.find("nav a[href='#left-out']").click();
        assertThat(browser.address().getFragment()).isEqualTo("left-out");
        browser.assertSound();
    }

    @Test
    void aPassShowsWhatWasCoveredOfWhatTheServerHas() {
        open(sample(report -> report.withArray("findings").removeAll()));

        assertThat(browser.texts("h1")).containsExactly("PASS Nothing new in redis 8.2.3");
        assertThat(browser.texts(".commands code")).contains("XADD", "XDELEX").doesNotContain("XNACK");
        assertThat(browser.texts(".hit:not(.missed)"))
                .contains("MKSTREAM 1")
                .noneMatch(option -> option.startsWith("NOACK"));
    }

    @Test
    void showsNoticesAndTheSecondServer() {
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
    void markupStaysText() {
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
        browser.find(".omitted a[href='#untested']").click();
        assertThat(browser.texts("#untested li")).contains(MARKUP);
        assertThat(browser.texts(FINDING + ":is(.title, .actual pre, .log)")).containsExactly(MARKUP, MARKUP, MARKUP);
        assertThat(browser.texts(FINDING + ".failing code")).containsExactly("XADD s * f \"" + MARKUP + "\"");
        assertThat(browser.texts("a[href^=javascript]")).isEmpty();
        browser.assertSound();

        new OutFolder(folder.resolve("matrix"))
                .write(Matrix.of(
                        new TreeMap<>(Map.of(Path.of("hostile"), hostile, Path.of("plain"), sample(report -> {}))),
                        List.of()));
        browser.open(folder.resolve("matrix/index.html").toUri());
        assertThat(browser.texts("tbody th")).anyMatch(title -> title.contains(MARKUP));
        assertThat(browser.texts("a[href^=javascript]")).isEmpty();
        browser.assertSound();
    }

    private RunResult sample(Consumer<ObjectNode> change) {
        return SampleRun.in(folder, change);
    }

    private void open(RunResult run) {
        new OutFolder(folder.resolve("out")).write(run);
        browser.open(folder.resolve("out/index.html").toUri());
    }
}

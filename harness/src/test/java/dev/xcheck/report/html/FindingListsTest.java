package dev.xcheck.report.html;

import static dev.xcheck.report.SampleRun.addFinding;
import static dev.xcheck.report.SampleRun.removeFinding;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.xcheck.check.Severity;
import dev.xcheck.report.RunChanges;
import dev.xcheck.report.SampleRun;
import dev.xcheck.report.folder.OutFolder;
import dev.xcheck.result.RunResult;
import dev.xcheck.text.Browser;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Keys;

@ExtendWith(Browser.Shared.class)
class FindingListsTest {
    private static final String DESTROYED = "A destroyed group goes on protecting entries from ACKED";
    private static final String FRUITLESS = "A fruitless claim creates its consumer on the primary only";
    private static final String TRIM = "A ~ trim with DELREF or ACKED removes nothing";
    private static final String VARIANT = "#finding-lag-of-read ";

    private final Browser browser;

    @TempDir
    Path folder;

    FindingListsTest(Browser browser) {
        this.browser = browser;
    }

    @Test
    void theWorstComesFirstEvenIfItIsFlaky() {
        open(Optional.empty());

        assertThat(titles()).containsExactly("down", FRUITLESS, DESTROYED, "lag-of-create", TRIM);
        assertThat(browser.texts("#findings .aside")).containsExactly("1 crash, 2 data, 1 counter; 1 variant");
    }

    @ParameterizedTest
    @ValueSource(ints = {Browser.PHONE, Browser.DESKTOP})
    void filtersAndTheSearchNarrowEveryListAndReachVariants(int width) {
        browser.resize(width);
        open(Optional.empty());

        choose("command", "XREADGROUP");
        assertThat(titles()).containsExactly("lag-of-read");
        assertThat(browser.texts(".gist")).containsExactly("XREADGROUP GROUP g c STREAMS s >");
        assertThat(browser.texts("output")).containsExactly("1 of 6 findings, variants included.");

        choose("command", "");
        choose("severity", "data");
        assertThat(titles()).containsExactly(FRUITLESS, DESTROYED, TRIM);
        choose("check", "replica");
        assertThat(titles()).containsExactly(FRUITLESS);

        browser.find(".matches button").click();
        assertThat(titles()).hasSize(5);

        browser.find("[name=search]").sendKeys("maxlen ~ acked", Keys.ENTER);
        assertThat(titles()).containsExactly(TRIM);
        assertThat(browser.texts("#findings")).isEmpty();
        browser.press(" nowhere");
        assertThat(browser.texts("output")).containsExactly("0 of 6 findings, variants included.");
        browser.assertFits();
        browser.assertSound();
    }

    @Test
    void theAddressHoldsTheFiltersAndALinkReachesPastThem() {
        open(Optional.empty());
        choose("severity", "crash");
        URI filtered = browser.address();

        browser.reload();
        assertThat(titles()).containsExactly("down");

        browser.open(URI.create(filtered + "#finding-approx-acked-noop"));
        assertThat(browser.inView("#finding-approx-acked-noop[open] .title")).isTrue();
        assertThat(titles()).hasSize(5);
    }

    @ParameterizedTest
    @ValueSource(ints = {Browser.PHONE, Browser.DESKTOP})
    void aVariantHasItsOwnScriptValuesExportsAndLink(int width) {
        browser.resize(width);
        open(Optional.empty());

        browser.find(".variants > summary").sendKeys(Keys.ENTER);
        browser.press(Keys.TAB);
        browser.press(Keys.ENTER);
        assertThat(browser.texts(VARIANT + ":is(.failing code, .actual pre)"))
                .containsExactly("XREADGROUP GROUP g c STREAMS s >", "(integer) 77");

        browser.run("navigator.clipboard.writeText = async text => window.copied = text");
        browser.find(VARIANT + "button").click();
        assertThat(browser.run("return window.copied").toString()).contains("XREADGROUP GROUP g c STREAMS s >");

        browser.find(VARIANT + ".self").click();
        URI link = browser.address();
        browser.open(URI.create("about:blank"));
        browser.open(link);
        assertThat(browser.inView(VARIANT + ".failing")).isTrue();
        browser.assertFits();
    }

    @Test
    void marksWhatAnEarlierRunDidNotHaveAndListsWhatIsGone() {
        open(Optional.of(SampleRun.in(folder, earlier -> {
            removeFinding(earlier, "approx-acked-noop");
            addFinding(earlier, "mended", Severity.REPLY, "reply|reply|XLEN|too high", "XLEN s");
        })));
        assertThat(browser.texts(".since")).containsExactly("Since the earlier run on redis 8.2.3: 3 new, 1 fixed");
        assertThat(browser.texts("#gone li")).containsExactly("mended mended");

        browser.find("[name=since]").click();

        assertThat(titles()).containsExactly("down", "lag-of-create", "lag-of-read", TRIM);
        assertThat(browser.texts(".tag.added")).hasSize(4);
    }

    private List<String> titles() {
        return browser.texts(".finding .title .searched");
    }

    private void choose(String filter, String value) {
        browser.find("[name=" + filter + "] [value='" + value + "']").click();
    }

    private void open(Optional<RunResult> earlier) {
        RunResult run = SampleRun.in(folder, FindingListsTest::addACrashAndABugWithAVariant);
        new OutFolder(folder.resolve("out")).write(run, earlier.map(before -> RunChanges.between(before, run)));
        browser.open(folder.resolve("out/index.html").toUri());
    }

    private static void addACrashAndABugWithAVariant(ObjectNode report) {
        String create = "XGROUP CREATE s g 0 MKSTREAM";
        addFinding(report, "lag-of-create", Severity.COUNTER, "state|lag|XGROUP CREATE|too high", create);
        addFinding(
                        report,
                        "lag-of-read",
                        Severity.COUNTER,
                        "state|lag|XREADGROUP|too high",
                        create,
                        "XREADGROUP GROUP g c STREAMS s >")
                .put("actual", "(integer) 77");
        addFinding(report, "down", Severity.CRASH, "crash|server|XREVRANGE|crashed by signal 11", "XREVRANGE s + -")
                .put("status", "flaky");
    }
}

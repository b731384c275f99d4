package dev.xcheck.tools.explain;

import static dev.xcheck.text.Browser.MARKUP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.cases.Case;
import dev.xcheck.cases.Case.Header;
import dev.xcheck.text.Browser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Keys;

@ExtendWith(Browser.Shared.class)
class ExplainPageTest {
    private final Browser browser;

    @TempDir
    Path folder;

    ExplainPageTest(Browser browser) {
        this.browser = browser;
    }

    @Test
    void stepsThroughAScript() throws IOException {
        open(Explanation.example());
        assertThat(browser.texts("#intended .slot")).containsExactly("1-0 task resize");

        browser.find("#next").click();
        browser.find("body").sendKeys(Keys.ARROW_RIGHT, Keys.ARROW_RIGHT);
        assertThat(browser.texts("#command")).containsExactly("XADD jobs 4-0 task invoice");
        assertThat(browser.texts("#intended .node .head"))
                .containsExactly("radix key 1-0 template task", "radix key 4-0 template task");
        assertThat(browser.texts("#intended .gauge")).startsWith("3 / 3 entries", "68 / 128 bytes");

        browser.find("#log a[href='#13']").click();
        assertThat(browser.find("#intended .pending .warn").getText()).isEqualTo("dangling");
        assertThat(browser.texts("#intended .consumer")).containsExactly("alice 1 pending", "bob 2 pending");
        assertThat(browser.texts("#intended .group .facts div"))
                .containsExactly("position 6-0", "entries read 6", "lag 2");

        browser.find("#next").click();
        assertThat(browser.texts("#intended .tombstone")).containsExactly("5-0 tombstone workers");
        browser.assertSound();
    }

    @Test
    void showsAReleaseBesideIntendedBehaviourWhereTheyDiffer() throws IOException {
        open(Explanation.example());
        assertThat(browser.texts("#other-pane")).isEmpty();

        browser.find("body").sendKeys(Keys.END);
        assertThat(browser.texts(".reply")).containsExactly("(integer) 3", "(integer) 0");
        assertThat(browser.texts("#intended .decisions span")).contains("kept: pending in group workers");
        assertThat(browser.texts("#other-name")).containsExactly("redis 8.2.3");

        browser.find("option[value='redis 8.8.3']").click();
        assertThat(browser.texts("#other-pane")).isEmpty();
    }

    @Test
    void theAddressHoldsTheStepAndTheRelease() throws IOException {
        open(Explanation.example());
        browser.find("option[value='redis 7.2.17']").click();
        browser.find("#log a[href='#17']").click();
        browser.find("#log a[href='#17'][aria-current]");

        browser.reload();
        assertThat(browser.address()).hasFragment("17&beside=redis+7.2.17");
        assertThat(browser.texts("#count, #other-name")).containsExactly("17 of 18", "redis 7.2.17");
    }

    @ParameterizedTest
    @ValueSource(ints = {360, Browser.PHONE, Browser.DESKTOP})
    void aWaitShowsItsIdleTimesOnTheFirstScreen(int width) throws IOException {
        browser.resize(width);
        open(Explanation.example().with(Header.STEP, "15"));
        assertThat(browser.texts("#intended .pending .changed")).containsExactly("30,000 ms", "30,000 ms", "30,000 ms");
        String lines =
                "const text = new Range(); text.selectNodeContents(arguments[0]); return text.getClientRects().length";
        assertThat(browser.run(lines, browser.find("#intended .pending .changed")))
                .isEqualTo(1L);
        assertThat(browser.inView("#intended .slot")).isTrue();
        assertThat(browser.find("#next").getSize().getHeight())
                .isGreaterThanOrEqualTo(width < Browser.DESKTOP ? 40 : 24);
        browser.assertFits();
    }

    @Test
    void tellsOfAFaultThatTheModelDoesNotImitate() throws IOException {
        open(Explanations.of("XLEN s\nXLEN t")
                .with(Header.KNOWN, "redis >=8.0.0")
                .with(Header.STEP, "2")
                .with(Header.ACTUAL, "(integer) 7"));

        assertThat(browser.texts("#command")).containsExactly("XLEN t");
        assertThat(browser.find("#failure").getText()).contains("redis >=8.0.0", "(integer) 7", "only the model");
    }

    @Test
    void markupStaysText() throws IOException {
        open(Explanations.of("""
                XADD # IDMP # # * # #
                XGROUP CREATE # # 0
                XREADGROUP GROUP # # STREAMS # >
                XTRIM # MAXLEN 0 ACKED
                XRANGE # - +
                """.replace("#", "\"<img src=x onerror=alert(1)>\"")
                        .replace("* \"<img src=x onerror=alert(1)>\"", "* \"" + MARKUP + "\""))
                .with(Header.TITLE, MARKUP)
                .with(Header.ACTUAL, MARKUP));

        for (int step = 1; step < 5; step++) {
            browser.assertSound();
            browser.find("#next").click();
        }
        assertThat(browser.find("#intended .reply").getText()).contains(MARKUP);
        assertThat(browser.texts("#intended .name code")).containsOnly("\"<img src=x onerror=alert(1)>\"");
        assertThat(browser.texts("h1")).containsExactly(MARKUP);
        browser.assertSound();
    }

    private void open(Case stored) throws IOException {
        browser.open(Files.writeString(
                        folder.resolve("explain.html"), Explanation.of(stored).toHtml())
                .toUri());
    }
}

package dev.xcheck.tools.explain.playground;

import static dev.xcheck.text.Browser.DESKTOP;
import static dev.xcheck.text.Browser.MARKUP;
import static dev.xcheck.text.Browser.PHONE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.text.Browser;
import dev.xcheck.tools.explain.Explanation;
import dev.xcheck.tools.explain.Explanations;
import java.net.URI;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

/** The playground as a person uses it. */
@ExtendWith(Browser.Shared.class)
class PlaygroundPageTest {
    private static final String QUEUE = """
            XADD s 1-0 f v
            XGROUP CREATE s g 0
            XREADGROUP GROUP g c STREAMS s >
            """;
    private static final String OPEN_FORM = "[data-command]:not([hidden]) ";

    private final Playground playground = new Playground(Explanation.of(Explanations.of(QUEUE)), 0);
    private final Browser browser;

    PlaygroundPageTest(Browser browser) {
        this.browser = browser;
    }

    @BeforeEach
    void open() {
        browser.open(playground.address());
    }

    @AfterEach
    void close() {
        playground.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {PHONE, DESKTOP})
    void thePoliciesAreTriedByClicksAlone(int width) {
        browser.resize(width);
        click("#common [value=XDELEX]");
        click(OPEN_FORM + "[value=ACKED]");
        submit("#builder .run");
        assertThat(browser.texts("#command")).containsExactly("XDELEX s ACKED IDS 1 1-0");
        assertThat(browser.texts(".meaning")).singleElement().asString().startsWith("2 for 1-0: not deleted");
        assertThat(browser.texts("#policies li"))
                .containsExactly(
                        "KEEPREF Removes 1-0. Leaves 1-0 dangling. Replies [1]",
                        "DELREF Removes 1-0. Clears 1-0 from a pending list. Replies [1]",
                        "ACKED as sent Removes no entry. Replies [2]");
        assertThat(browser.inView("#intended .slot")).isTrue();
        assertThat(browser.inView("#run")).isTrue();
        click("#compare");
        assertThat(browser.inView("#policies .chosen")).isTrue();

        click(OPEN_FORM + "[value=DELREF]");
        submit("#builder .run");
        assertThat(browser.texts("#command")).containsExactly("XDELEX s DELREF IDS 1 1-0");
        assertThat(browser.texts(".meaning")).containsExactly("1 for 1-0: deleted.");
        browser.assertFits();
        browser.assertSound();
    }

    @Test
    void aPhoneReachesTheFormsAndComesBackToTheDrawing() {
        browser.resize(PHONE);
        browser.find("#to-builder").click();
        assertThat(browser.inView("#common button")).isTrue();
        click("#log a");
        assertThat(browser.inView("#intended .slot")).isTrue();
    }

    @Test
    void aFormAddsWhatAnOptionNeedsAndQuotesAndCountsWords() {
        click(OPEN_FORM + "[value=LIMIT]");
        click(OPEN_FORM + "[value=IDMPAUTO]");
        browser.find(OPEN_FORM + "[data-role=VALUE]").sendKeys(Keys.END, " \"it\"");
        assertThat(browser.texts("#built"))
                .containsExactly("XADD s IDMPAUTO shop MAXLEN ~ 0 LIMIT 3 * task \"email \\\"it\\\"\"");

        click("#commands [value=XNACK]");
        browser.find(OPEN_FORM + "[data-several]").sendKeys(Keys.END, " 2-0");
        browser.find("#client").sendKeys(Keys.END, Keys.BACK_SPACE, "2");
        assertThat(browser.texts("#built")).containsExactly("@2 XNACK s g FAIL IDS 2 1-0 2-0");
    }

    @Test
    void refusedTextComesBackAsTypedAndCanBeCorrected() {
        String typed = "XLEN\ts\nXADD s 2-0 f \"" + MARKUP + "\"\nXLNE s";
        browser.run("arguments[0].value = arguments[1]", browser.find("textarea"), typed);
        submit("#run");
        assertThat(browser.texts("#error")).singleElement().asString().startsWith("line 3: XLNE");
        assertThat(browser.find("textarea").getDomProperty("value")).isEqualTo(typed);

        browser.find("textarea").sendKeys(Keys.BACK_SPACE.toString().repeat(4));
        enter("EN s");
        assertThat(steps()).endsWith("XLEN s", "XADD s 2-0 f \"" + MARKUP + "\"", "XLEN s");

        awaitNextPage(browser::back);
        assertThat(browser.texts("#error")).hasSize(1);
        assertThat(steps()).hasSize(3);
        browser.assertSound();
    }

    @Test
    void aBlockedReaderIsServed() {
        enter("XREAD BLOCK 0 STREAMS s $");
        assertThat(browser.texts("#notes")).containsExactly(ReaderClients.NOTE);
        enter("XADD s 2-0 f v");
        assertThat(browser.texts(".meaning")).contains("From s, the reader gets 1 entry (2-0).");
    }

    @ParameterizedTest
    @ValueSource(ints = {PHONE, DESKTOP})
    void undoTakesBackEachAction(int width) {
        browser.resize(width);
        browser.find("textarea").sendKeys("XLEN");
        awaitNextPage(() -> browser.find("[name=entries]").sendKeys(Keys.END, "0", Keys.ENTER));
        click("#log a[href='#2']");
        browser.find("#log a[href='#2'][aria-current]");
        submit("[value=remove]");
        assertThat(steps()).containsExactly("XADD s 1-0 f v", "XREADGROUP GROUP g c STREAMS s >");
        submit("[value=clear]");
        assertThat(steps()).isEmpty();

        submit("[value=undo]");
        submit("[value=undo]");
        assertThat(steps()).hasSize(3);
        assertThat(browser.texts(".gauge")).contains("1 / 20 entries");
        submit("[value=undo]");
        assertThat(steps()).hasSize(3);
        assertThat(browser.texts(".gauge")).contains("1 / 2 entries");
        assertThat(browser.find("[value=undo]").isEnabled()).isFalse();
        assertThat(browser.find("textarea").getDomProperty("value")).isEqualTo("XLEN");
    }

    @Test
    void anAddressShowsTheSameInAnotherPlayground() {
        click("#release [value='redis 7.2.17']");
        click("#common [value=XTRIM]");
        click(OPEN_FORM + "[value=DELREF]");
        submit("#builder .run");
        enter("XLEN s");
        click("#back");
        String shown = ".whose, #command, .reply, #built, #log";
        List<String> seen = browser.texts(shown);
        assertThat(seen).contains("redis 7.2.17 differs here", "XTRIM s MAXLEN 0 DELREF");

        URI address = browser.address();
        try (Playground other = new Playground(Explanation.of(Explanation.example()), 0)) {
            browser.open(other.address().resolve("/?" + address.getRawQuery() + "#" + address.getRawFragment()));
            assertThat(browser.texts(shown)).isEqualTo(seen);
            assertThat(browser.find("#save").getDomProperty("href")).contains("script=");
        }
    }

    @Test
    void aDoubleClickRunsOneCommand() {
        // Both clicks may reach the first page, or the second may reach the next.
        awaitNextPage(() -> browser.run("arguments[0].click(); arguments[0].click()", browser.find("#builder .run")));
        String secondClick =
                "return arguments[0].dispatchEvent(new MouseEvent('click', {detail: 2, cancelable: true}))";
        assertThat(browser.run(secondClick, browser.find("#builder .run"))).isEqualTo(false);
        assertThat(steps()).hasSize(4);
    }

    private List<String> steps() {
        return browser.texts("#log code");
    }

    private void click(String selector) {
        WebElement element = browser.find(selector);
        browser.run("arguments[0].scrollIntoView({block: 'center'})", element);
        element.click();
    }

    private void submit(String button) {
        awaitNextPage(() -> click(button));
    }

    private void enter(String text) {
        awaitNextPage(() -> browser.find("textarea").sendKeys(text, Keys.ENTER));
    }

    /**
     * A page has run its script once it shows a built command. One that Back brings from the cache is as it was left.
     */
    private void awaitNextPage(Runnable action) {
        String mark = UUID.randomUUID().toString();
        browser.run("document.body.dataset.left = arguments[0]", mark);
        action.run();
        browser.find("body:not([data-left='" + mark + "']) #built:not(:empty)");
    }
}

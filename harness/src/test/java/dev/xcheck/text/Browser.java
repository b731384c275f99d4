package dev.xcheck.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.support.TypeBasedParameterResolver;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.remote.CommandInfo;
import org.openqa.selenium.remote.HttpCommandExecutor;
import org.openqa.selenium.remote.RemoteExecuteMethod;
import org.openqa.selenium.remote.RemoteWebDriver;
import org.openqa.selenium.remote.http.HttpClient;
import org.openqa.selenium.remote.http.HttpMethod;

/** Headless Chromium from {@code PATH}. Elements are named by CSS selectors. */
public final class Browser implements AutoCloseable {
    /** A value that would end a script, an attribute or a text area, and then run code, if it were taken for markup. */
    public static final String MARKUP = "</script></textarea>'><img src=x onerror=document.title=666>";

    public static final int PHONE = 390;
    public static final int DESKTOP = 1280;

    private static final int HEIGHT = 844;
    private static final String DEVTOOLS = "devtools";

    public enum Theme {
        LIGHT,
        DARK
    }

    private final ChromeDriverService service;
    private final RemoteWebDriver driver;

    /** Gives every test the same browser, since starting one takes seconds. It begins as a light desktop window. */
    public static final class Shared extends TypeBasedParameterResolver<Browser> {
        @Override
        public Browser resolveParameter(ParameterContext parameter, ExtensionContext context) {
            Browser browser = context.getRoot()
                    .getStore(ExtensionContext.Namespace.GLOBAL)
                    .getOrComputeIfAbsent(Browser.class);
            browser.resize(DESKTOP);
            browser.prefer(Theme.LIGHT);
            return browser;
        }
    }

    public Browser() throws IOException {
        ChromeOptions options = new ChromeOptions()
                .setBinary(program("chromium"))
                .addArguments(
                        "--headless",
                        "--window-size=1400,1000",
                        "--disable-gpu",
                        "--disable-dev-shm-usage",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync");
        if (System.getProperty("user.name").equals("root")) {
            // Chromium's sandbox refuses root.
            options.addArguments("--no-sandbox");
        }
        options.setCapability(ChromeOptions.LOGGING_PREFS, Map.of(LogType.BROWSER, "ALL"));
        options.setImplicitWaitTimeout(Duration.ofSeconds(20));
        service = new ChromeDriverService.Builder()
                .usingDriverExecutable(program("chromedriver"))
                .build();
        service.start();
        CommandInfo devtools = new CommandInfo("/session/:sessionId/goog/cdp/execute", HttpMethod.POST);
        HttpClient client = HttpClient.Factory.createDefault().createClient(service.getUrl());
        driver = new RemoteWebDriver(
                new HttpCommandExecutor(client, Map.of(DEVTOOLS, devtools), service.getUrl()), options);
    }

    private static File program(String name) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseGet(() -> abort("there is no " + name + " on PATH"))
                .toFile();
    }

    /** Sets the page's width in pixels. That is emulated, since a window cannot be as narrow as a phone. */
    public void resize(int width) {
        devtools(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", HEIGHT, "deviceScaleFactor", 1, "mobile", false));
    }

    public void prefer(Theme theme) {
        Map<String, String> scheme = Map.of("name", "prefers-color-scheme", "value", EnumNames.of(theme));
        devtools("Emulation.setEmulatedMedia", Map.of("features", List.of(scheme)));
    }

    private void devtools(String command, Map<String, Object> parameters) {
        new RemoteExecuteMethod(driver).execute(DEVTOOLS, Map.of("cmd", command, "params", parameters));
    }

    public void open(URI page) {
        driver.manage().logs().get(LogType.BROWSER);
        driver.get(page.toString());
    }

    public URI address() {
        return URI.create(String.valueOf(driver.getCurrentUrl()));
    }

    public void back() {
        driver.navigate().back();
    }

    public void reload() {
        driver.navigate().refresh();
    }

    /** Types into whatever has the focus. */
    public void press(CharSequence... keys) {
        driver.switchTo().activeElement().sendKeys(keys);
    }

    /** Waits until there is one. */
    public WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    /** The text of each that is visible now, with single spaces. */
    public List<String> texts(String selector) {
        List<?> texts = (List<?>) run(
                "return [...document.querySelectorAll(arguments[0])].filter(e => e.checkVisibility()).map(e => e.innerText)",
                selector);
        return texts.stream()
                .map(text -> text.toString().strip().replaceAll("\\s+", " "))
                .toList();
    }

    /** Whether the middle of the first one is on the screen now, with nothing drawn over it. */
    public boolean inView(String selector) {
        String script = """
                const box = arguments[0].getBoundingClientRect();
                return arguments[0].contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
                """;
        return Boolean.TRUE.equals(run(script, find(selector)));
    }

    /** Writes what is on the screen as a PNG. */
    public void screenshot(Path file) throws IOException {
        Files.write(file, driver.getScreenshotAs(OutputType.BYTES));
    }

    public Object run(String script, Object... arguments) {
        return driver.executeScript(script, arguments);
    }

    /** No {@link #MARKUP} became an element, no script failed, and the page asked for nothing but itself. */
    public void assertSound() {
        assertThat(run("return document.images.length + performance.getEntriesByType('resource').length"))
                .isEqualTo(0L);
        assertThat(driver.manage().logs().get(LogType.BROWSER))
                .filteredOn(entry -> entry.getLevel().equals(Level.SEVERE))
                .extracting(LogEntry::getMessage)
                .isEmpty();
    }

    /** The page does not scroll sideways. */
    public void assertFits() {
        assertThat(run("return document.documentElement.scrollWidth - document.documentElement.clientWidth"))
                .as("pixels too wide")
                .isEqualTo(0L);
    }

    @Override
    public void close() {
        try {
            driver.quit();
        } finally {
            // Closing the service would leave its process running.
            service.stop();
        }
    }
}

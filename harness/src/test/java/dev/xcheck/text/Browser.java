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
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.remote.RemoteWebDriver;

/** Headless Chromium from {@code PATH}. Elements are named by CSS selectors. */
public final class Browser implements AutoCloseable {
    /** A value that would end a script, an attribute or a text area, and then run code, if it were taken for markup. */
    public static final String MARKUP = "</script></textarea>'><img src=x onerror=document.title=666>";

    private final ChromeDriverService service;
    private final RemoteWebDriver driver;

    /** Gives every test the same browser, since starting one takes seconds. */
    public static final class Shared extends TypeBasedParameterResolver<Browser> {
        @Override
        public Browser resolveParameter(ParameterContext parameter, ExtensionContext context) {
            return context.getRoot().getStore(ExtensionContext.Namespace.GLOBAL).getOrComputeIfAbsent(Browser.class);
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
        driver = new RemoteWebDriver(service.getUrl(), options, false);
    }

    private static File program(String name) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseGet(() -> abort("there is no " + name + " on PATH"))
                .toFile();
    }

    public void open(URI page) {
        driver.manage().logs().get(LogType.BROWSER);
        driver.get(page.toString());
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

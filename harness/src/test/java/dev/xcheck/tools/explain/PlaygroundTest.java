package dev.xcheck.tools.explain;

import static dev.xcheck.text.Browser.MARKUP;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.xcheck.script.BadInputException;
import dev.xcheck.text.Browser;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.Keys;

@ExtendWith(Browser.Shared.class)
class PlaygroundTest {
    private static final String FIRST = "XADD s 1-0 f v";

    private final Playground playground = new Playground(Explanation.of(Explanations.of(FIRST)), 0);
    private final int port = playground.address().getPort();

    @AfterEach
    void close() {
        playground.close();
    }

    @Test
    void takesCommandsAndNodeLimits(Browser browser) throws IOException {
        browser.open(playground.address());
        browser.find(".suggestions button").click();
        browser.find("textarea").sendKeys(Keys.ENTER);
        browser.find("#slider[max='2']");
        assertThat(browser.texts("#command")).containsExactly("XADD s 2-0 task email");
        assertThat(browser.texts("#intended .node")).hasSize(1);

        browser.find("[name=entries]").sendKeys(Keys.chord(Keys.CONTROL, "a"), "1", Keys.ENTER);
        browser.find("#intended .node + .node");
        browser.assertSound();

        browser.find("[value=undo]").click();
        browser.find("#slider[max='1']");
        assertThat(steps()).containsExactly(FIRST);
    }

    @Test
    void aRefusedLineStaysInThePromptAsText(Browser browser) throws IOException {
        browser.open(playground.address());
        browser.find("textarea").sendKeys(MARKUP, Keys.ENTER);

        assertThat(browser.find("#error").getText()).isNotEmpty();
        assertThat(browser.find("textarea").getDomProperty("value")).isEqualTo(MARKUP);
        assertThat(browser.texts("img")).isEmpty();
        assertThat(steps()).containsExactly(FIRST);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            127.0.0.1:PORT         | Origin: http://127.0.0.1:PORT | 303
            localhost:PORT         | Origin: http://localhost:PORT | 303
            127.0.0.1:PORT         | Origin: http://other.test     | 403
            127.0.0.1:PORT         | Origin: http://127.0.0.1:1    | 403
            127.0.0.1:PORT         | Origin: null                  | 403
            127.0.0.1:PORT         | Sec-Fetch-Site: cross-site    | 403
            other.test:PORT        | Origin: http://other.test:PORT| 403
            localhost.other.test   | Accept: */*                   | 403
            """)
    void takesRequestsOnlyFromItsOwnPage(String host, String header, int status) throws IOException {
        String headers = ("Host: " + host + "\r\n" + header).replace("PORT", Integer.toString(port));

        assertThat(send("GET /", headers, "")).startsWith("HTTP/1.1 " + (status == 403 ? 403 : 200));
        assertThat(send("POST /", headers, "do=clear")).startsWith("HTTP/1.1 " + status);
        assertThat(steps()).hasSize(status == 403 ? 1 : 0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            do=run&commands=XLEN+s%0AHSET+h+f+v | line 2:
            do=limits&entries=-1&bytes=0        | stream-node-max-entries
            do=dance                            | nothing that the playground does
            """)
    void aBadFormChangesNothing(String form, String cause) throws IOException {
        assertThat(send("POST /", "Host: localhost", form))
                .startsWith("HTTP/1.1 400")
                .containsPattern("role=\"alert\">[^<]*" + cause);
        assertThat(steps()).containsExactly(FIRST);
    }

    @Test
    void listensOnLoopbackOnly() {
        // The address is the one that the socket reports.
        assertThat(playground.address()).hasHost("127.0.0.1");
    }

    @Test
    void aPortThatIsTakenIsNamed() {
        assertThatThrownBy(() -> new Playground(Explanation.of(Explanations.of(FIRST)), port))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("port " + port);
    }

    private List<String> steps() throws IOException {
        try (InputStream in =
                playground.address().resolve("playground.case").toURL().openStream()) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> line.startsWith("> "))
                    .map(line -> line.substring(2))
                    .toList();
        }
    }

    /** Over a socket, since HTTP clients do not let their caller set Host. */
    private String send(String request, String headers, String body) throws IOException {
        try (Socket socket = new Socket(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), port)) {
            socket.getOutputStream()
                    .write((request + " HTTP/1.1\r\n" + headers + "\r\nConnection: close\r\nContent-Length: "
                                    + body.length() + "\r\n\r\n" + body)
                            .getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }
}

package dev.xcheck.tools.explain.playground;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.xcheck.script.BadInputException;
import dev.xcheck.tools.explain.Explanation;
import dev.xcheck.tools.explain.Explanations;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URLEncoder;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The server, without a browser. */
class PlaygroundTest {
    private static final String FIRST = "XADD s 1-0 f v";

    private final Playground playground = new Playground(Explanation.of(Explanations.of(FIRST)), 0);
    private final int port = playground.address().getPort();

    @AfterEach
    void close() {
        playground.close();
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
            do=remove&step=2                    | no such step
            do=run&commands=!repeat+2000+XLEN+s | at most 2,000 steps
            do=dance                            | nothing that the playground does
            """)
    void aBadFormChangesNothing(String form, String cause) throws IOException {
        assertThat(send("POST /", "Host: localhost", form)).startsWith("HTTP/1.1 303");
        assertThat(get("/")).containsPattern("role=\"alert\">[^<]*" + cause);
        assertThat(steps()).containsExactly(FIRST);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            xadd s 2-0 f v~~# a comment~xlen s                      | xadd s 2-0 f v~xlen s
            !repeat 2 XADD s 2-{i} f v                              | XADD s 2-1 f v~XADD s 2-2 f v
            127.0.0.1:6379> XLEN s~(integer) 1~127.0.0.1:6379> PING | XLEN s
            XADD s * f v~"1600000000000-0"~XDEL s 1600000000000-0   | XADD s 1600000000000-0 f v~XDEL s 1600000000000-0
            $ redis-cli XLEN s                                      | XLEN s
            @1 XLEN s~XREAD BLOCK 0 STREAMS s $                     | @1 XLEN s~@2 XREAD BLOCK 0 STREAMS s $
            MULTI~XREAD BLOCK 0 STREAMS s $                         | MULTI~XREAD BLOCK 0 STREAMS s $
            """)
    void readsWhatIsTypedOrPasted(String text, String added) throws IOException {
        run(text.replace('~', '\n'));
        assertThat(String.join("~", steps())).isEqualTo(FIRST + "~" + added);
    }

    @Test
    void aFormThatIsSentTwiceActsOnce() throws IOException {
        String address = run("XLEN s");
        for (int click = 0; click < 2; click++) {
            send("POST " + address, "Host: localhost", "do=run&commands=XLEN+t");
        }
        assertThat(steps()).containsExactly(FIRST, "XLEN s", "XLEN t");
    }

    @Test
    void aPastedCaseReplacesTheScript() throws IOException {
        run("xcheck-case: 1\nresp: 3\n\n> XLEN t\n");
        assertThat(get("/playground.case")).contains("resp: 3").doesNotContain(FIRST);
    }

    @Test
    void helpGivesTheSyntax() throws IOException {
        run("help xdelex");
        assertThat(get("/")).contains("XDELEX key [KEEPREF | DELREF | ACKED] IDS count IDs...");
        assertThat(steps()).containsExactly(FIRST);
    }

    @Test
    void aSavedCaseHoldsWhatThePageShowed() throws IOException {
        run("""
                XADD t * f v
                XGROUP CREATE t g 0
                XREADGROUP GROUP g a STREAMS t >
                !wait 200
                XAUTOCLAIM t g b 100 0 JUSTID
                XACK t g 1700000000000-0
                """);
        assertThat(get("/playground.case"))
                .contains("> XADD t 1700000000000-0 f v")
                .endsWith("""
                > XAUTOCLAIM t g b 100 0 JUSTID
                1) "0-0"
                2) 1) "1700000000000-0"
                3) (empty array)
                > XACK t g 1700000000000-0
                (integer) 1
                """);
    }

    @Test
    void aLongPauseInALogIsKeptInTheAddressAndInTheCase() throws IOException {
        String address = run("""
                1700000000.000000 [0 127.0.0.1:5000] "XADD" "t" "1-0" "f" "v"
                1700000090.000000 [0 127.0.0.1:5000] "XLEN" "t"
                """);
        assertThat(get(address.replaceFirst("visit=\\w+&", ""))).contains("!wait 90000");
        assertThat(steps()).containsSequence("!wait 60000", "!wait 30000", "XLEN t");
    }

    @Test
    void aScriptThatIsTooLargeForAnAddressSaysSo() throws IOException {
        byte[] noise = new byte[100_000];
        new Random(1).nextBytes(noise);
        String address = run("XADD s 2-0 f " + HexFormat.of().formatHex(noise));
        assertThat(address).doesNotContain("script=");
        assertThat(get(address)).contains("too large for an address", "XADD s 2-0");
    }

    @ParameterizedTest
    @CsvSource({"script=eJzL, is damaged", "visit=gone, no longer has it"})
    void anAddressThatCannotBeOpenedSaysWhy(String query, String cause) throws IOException {
        assertThat(send("GET /?" + query, "Host: localhost", ""))
                .startsWith("HTTP/1.1 400")
                .contains(cause);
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

    /** Enters the text at the prompt, and gives the address that this leads to. */
    private String run(String text) throws IOException {
        return send("POST /", "Host: localhost", "do=run&commands=" + URLEncoder.encode(text, UTF_8))
                .replaceFirst("(?s).*Location: (\\S+).*", "$1");
    }

    private List<String> steps() throws IOException {
        return get("/playground.case")
                .lines()
                .filter(line -> line.startsWith("> "))
                .map(line -> line.substring(2))
                .toList();
    }

    private String get(String address) throws IOException {
        try (InputStream in = playground.address().resolve(address).toURL().openStream()) {
            return new String(in.readAllBytes(), UTF_8);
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

package dev.xcheck.tools.explain;

import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;
import static java.net.HttpURLConnection.HTTP_ENTITY_TOO_LARGE;
import static java.net.HttpURLConnection.HTTP_FORBIDDEN;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_OK;
import static java.net.HttpURLConnection.HTTP_SEE_OTHER;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.xcheck.cases.Case;
import dev.xcheck.cases.CaseWriter;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.script.BadInputException;
import dev.xcheck.script.Predictions;
import dev.xcheck.script.Script;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Map;

/** Serves the explain page on loopback, and lets it add steps to the script. Requests are handled one at a time. */
public final class Playground implements AutoCloseable {
    private static final int MOST_FORM_BYTES = 1 << 20;
    private static final String TEXT = "text/plain";
    private static final String HTML = "text/html";

    private final HttpServer server;
    private Explanation explanation;
    private ExplainPage page;

    /** Port 0 is any that is free. */
    public Playground(Explanation first, int port) {
        explanation = first;
        page = ExplainPage.of(first);
        try {
            server = HttpServer.create(
                    new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), port), 0);
        } catch (IOException e) {
            throw new BadInputException("cannot listen on port " + port + ": " + e.getMessage());
        }
        server.createContext("/", exchange -> {
            try (exchange) {
                handle(exchange);
            }
        });
        server.start();
    }

    public URI address() {
        return URI.create("http://" + server.getAddress().getHostString() + ":"
                + server.getAddress().getPort() + "/");
    }

    private void handle(HttpExchange exchange) throws IOException {
        if (!isFromItsOwnPage(exchange.getRequestHeaders())) {
            send(
                    exchange,
                    HTTP_FORBIDDEN,
                    TEXT,
                    "Requests from other origins are refused. Type " + address() + " into the address bar.\n");
            return;
        }
        switch (exchange.getRequestMethod() + " " + exchange.getRequestURI().getPath()) {
            case "GET /" -> send(exchange, HTTP_OK, HTML, page("", ""));
            case "POST /" -> edit(exchange);
            case "GET /playground.case" -> send(exchange, HTTP_OK, TEXT, asCase());
            default -> send(exchange, HTTP_NOT_FOUND, TEXT, "There is no such page.\n");
        }
    }

    /** A foreign name that resolves to loopback shows in Host; any other foreign page in Origin or Sec-Fetch-Site. */
    private static boolean isFromItsOwnPage(Headers request) {
        String host = String.valueOf(request.getFirst("Host"));
        return host.matches("(127\\.0\\.0\\.1|localhost)(:\\d+)?")
                && request.getOrDefault("Origin", List.of()).stream().allMatch(("http://" + host)::equals)
                && List.of("same-origin", "none").containsAll(request.getOrDefault("Sec-fetch-site", List.of()));
    }

    private void edit(HttpExchange exchange) throws IOException {
        byte[] body = exchange.getRequestBody().readNBytes(MOST_FORM_BYTES + 1);
        if (body.length > MOST_FORM_BYTES) {
            send(
                    exchange,
                    HTTP_ENTITY_TOO_LARGE,
                    TEXT,
                    "The playground takes 1 MB at a time. Pass a longer script as a file.\n");
            return;
        }
        String typed = "";
        try {
            PlaygroundForm edit = PlaygroundForm.parse(new String(body, UTF_8));
            typed = edit.typed();
            Explanation edited = explanation.withScript(edit.applyTo(explanation.script()));
            page = ExplainPage.of(edited);
            explanation = edited;
            exchange.getResponseHeaders().set("Location", "/");
            exchange.sendResponseHeaders(HTTP_SEE_OTHER, -1);
        } catch (IllegalArgumentException | BadInputException e) {
            send(exchange, HTTP_BAD_REQUEST, HTML, page(typed, String.valueOf(e.getMessage())));
        }
    }

    private String page(String typed, String error) {
        Script script = explanation.script();
        StepState end =
                new StepPlayer(script, Profile.intended(), script.steps().size()).still();
        return page.with(new ExplainPage.Prompt(typed, error, Suggestion.at(end)))
                .toHtml();
    }

    private String asCase() {
        return CaseWriter.write(new Case(
                "playground",
                Map.of(),
                explanation.script(),
                Predictions.timelessReplies(explanation.script(), Profile.intended())));
    }

    private static void send(HttpExchange exchange, int status, String type, String text) throws IOException {
        Headers response = exchange.getResponseHeaders();
        response.set("Content-Type", type + "; charset=utf-8");
        response.set("X-Content-Type-Options", "nosniff");
        response.set("Content-Security-Policy", "frame-ancestors 'none'");
        response.set("Cache-Control", "no-store");
        byte[] body = text.getBytes(UTF_8);
        exchange.sendResponseHeaders(status, body.length);
        exchange.getResponseBody().write(body);
    }

    @Override
    public void close() {
        server.stop(0);
    }
}

package dev.xcheck.tools.explain.playground;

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
import dev.xcheck.script.BadInputException;
import dev.xcheck.tools.explain.Explanation;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Objects;

/** Serves the playground's page on loopback, and takes its forms. Requests are handled one at a time. */
public final class Playground implements AutoCloseable {
    private static final int MOST_FORM_BYTES = 1 << 20;
    private static final String TEXT = "text/plain";
    private static final String HTML = "text/html";

    private final HttpServer server;
    private final Visits visits;

    /** Port 0 is any that is free. */
    public Playground(Explanation first, int port) {
        visits = new Visits(first);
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
                    "Requests from other origins are refused. Paste the address into the address bar.\n");
            return;
        }
        try {
            switch (exchange.getRequestMethod() + " " + exchange.getRequestURI().getPath()) {
                case "GET /" ->
                    send(
                            exchange,
                            HTTP_OK,
                            HTML,
                            PlaygroundPage.of(visit(exchange)).toHtml());
                case "POST /" -> edit(exchange);
                case "GET /playground.case" ->
                    send(exchange, HTTP_OK, TEXT, SavedCase.of(visit(exchange).explanation()));
                default -> send(exchange, HTTP_NOT_FOUND, TEXT, "There is no such page.\n");
            }
        } catch (IllegalArgumentException | BadInputException e) {
            send(exchange, HTTP_BAD_REQUEST, TEXT, e.getMessage() + "\nThe playground is at " + address() + "\n");
        }
    }

    private Visit visit(HttpExchange exchange) {
        return visits.at(
                FormFields.parse(Objects.toString(exchange.getRequestURI().getRawQuery(), "")));
    }

    /** A foreign name that resolves to loopback shows in Host; any other foreign page in Origin or Sec-Fetch-Site. */
    private static boolean isFromItsOwnPage(Headers request) {
        String host = String.valueOf(request.getFirst("Host"));
        return host.matches("(127\\.0\\.0\\.1|localhost)(:\\d+)?")
                && request.getOrDefault("Origin", List.of()).stream().allMatch(("http://" + host)::equals)
                && List.of("same-origin", "none").containsAll(request.getOrDefault("Sec-fetch-site", List.of()));
    }

    /** Even a form that is refused leads on to a page of its own, so that Back and Reload never send one again. */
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
        Visit next = Edits.apply(FormFields.parse(new String(body, UTF_8)), visit(exchange));
        visits.add(next);
        exchange.getResponseHeaders().set("Location", "/?" + next.query());
        exchange.sendResponseHeaders(HTTP_SEE_OTHER, -1);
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

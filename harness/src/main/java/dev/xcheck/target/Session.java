package dev.xcheck.target;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A server that answers, with the connection on which xcheck controls it. */
final class Session implements AutoCloseable {
    /** A build with a sanitizer, on a loaded machine, is slow to start. */
    private static final Duration START_LIMIT = Duration.ofSeconds(30);

    private static final int PORT_ATTEMPTS = 3;
    private static final int QUOTED_LINES = 6;

    private final Server server;
    private final Duration timeout;
    private final Pipelining pace;
    private volatile Pipeline control;
    private Parameters parameters;

    private Session(Server server, Duration timeout, Pipelining pace) {
        this.server = server;
        this.timeout = timeout;
        this.pace = pace;
        control = awaitAnswer();
        parameters = new Parameters(control);
    }

    /** A server with no keys of xcheck's, or {@link NoServerException}. */
    static Session start(Launcher launcher, Duration timeout, Pipelining pace) {
        for (int attempt = 1; ; attempt++) {
            Server server = launcher.launch();
            try {
                Session session = new Session(server, timeout, pace);
                if (server.isOwn()) {
                    session.control.call("FLUSHALL");
                }
                if (server.isConfigurable()) {
                    session.parameters.read();
                }
                return session;
            } catch (Breakdown breakdown) {
                String log = new ServerLog(server.takeLog()).tail(QUOTED_LINES);
                server.close();
                // Another program can take a free port before the server does.
                if (attempt == PORT_ATTEMPTS || !log.contains("already in use")) {
                    throw new NoServerException(launcher.source() + " " + breakdown.observation()
                            + (log.isEmpty()
                                    ? ""
                                    : ". Its log ends:\n" + log.indent(2).stripTrailing()));
                }
            } catch (RuntimeException e) {
                server.close();
                throw e;
            }
        }
    }

    Server server() {
        return server;
    }

    Duration timeout() {
        return timeout;
    }

    Pipeline control() {
        return control;
    }

    Parameters parameters() {
        return parameters;
    }

    Connection connect() {
        return server.connect(timeout);
    }

    /** The fields of a section of INFO. */
    Map<String, String> info(String section) {
        return fields(control.call("INFO", section));
    }

    static Map<String, String> fields(Reply info) {
        Map<String, String> fields = new HashMap<>();
        Pipeline.text(info).lines().forEach(line -> {
            int colon = line.indexOf(':');
            if (colon > 0) {
                fields.put(line.substring(0, colon), line.substring(colon + 1));
            }
        });
        return fields;
    }

    /** Saves, ends the server and starts it on what it saved, with the parameters that it had. */
    void restart() {
        Map<String, String> config = parameters.read();
        control.call("SAVE");
        control.close();
        server.restart();
        control = awaitAnswer();
        parameters = new Parameters(control);
        parameters.read();
        parameters.set(config);
    }

    private Pipeline awaitAnswer() {
        List<Pipeline> answering = new ArrayList<>(1);
        Waiting.orHang(START_LIMIT, "did not begin to answer", () -> {
            server.exitStatus().ifPresent(status -> {
                throw new Breakdown(Breakdown.Kind.LOST, "would not start (exit status " + status + ")");
            });
            return ping(answering);
        });
        return answering.get(0);
    }

    /** A container's port accepts connections, and drops them, before its server listens. */
    private boolean ping(List<Pipeline> answering) {
        Pipeline pipeline = null;
        try {
            pipeline = new Pipeline(connect(), pace);
            Reply pong = pipeline.ask(Bytes.list("PING"));
            if (!(pong instanceof Reply.Failure failure
                    && failure.text().chars().startsWith("LOADING"))) {
                Breakdown.unlessRefused("PING", pong);
                answering.add(pipeline);
            }
        } catch (Breakdown breakdown) {
            if (breakdown.kind() != Breakdown.Kind.LOST) {
                throw breakdown;
            }
        } finally {
            if (pipeline != null && answering.isEmpty()) {
                pipeline.close();
            }
        }
        return !answering.isEmpty();
    }

    @Override
    public void close() {
        control.close();
        server.close();
    }
}

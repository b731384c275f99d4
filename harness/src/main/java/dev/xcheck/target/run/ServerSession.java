package dev.xcheck.target.run;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.target.NoServerException;
import dev.xcheck.target.launch.Launcher;
import dev.xcheck.target.launch.ServerHandle;
import dev.xcheck.target.launch.ServerLog;
import dev.xcheck.target.resp.Connection;
import dev.xcheck.target.resp.Pipeline;
import dev.xcheck.target.resp.Pipelining;
import dev.xcheck.target.resp.Polling;
import dev.xcheck.target.resp.ServerFaultException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/** A server that answers, with the connection on which xcheck controls it. */
public final class ServerSession implements AutoCloseable {
    /** A build with a sanitizer, on a loaded machine, is slow to start. */
    static final Duration START_LIMIT = Duration.ofSeconds(30);

    /** A server can listen before it is ready, and refuse in words of its own until then. */
    private static final Duration REFUSAL_LIMIT = Duration.ofSeconds(3);

    private static final int PORT_ATTEMPTS = 3;
    private static final int QUOTED_LINES = 6;

    private final ServerHandle server;
    private final Duration timeout;
    private final Pipelining pipelining;
    private volatile Pipeline control;
    private ServerConfig parameters;

    private ServerSession(ServerHandle server, Duration timeout, Pipelining pipelining) {
        this.server = server;
        this.timeout = timeout;
        this.pipelining = pipelining;
        control = awaitAnswer();
        parameters = new ServerConfig(control);
    }

    /** A server with no keys of xcheck's, or {@link NoServerException}. */
    public static ServerSession start(Launcher launcher, Duration timeout, Pipelining pipelining) {
        for (int attempt = 1; ; attempt++) {
            ServerHandle server = launcher.launch();
            try {
                ServerSession session = new ServerSession(server, timeout, pipelining);
                if (server.isOwn()) {
                    session.control.call("FLUSHALL");
                }
                if (server.isConfigurable()) {
                    session.parameters.read();
                }
                return session;
            } catch (ServerFaultException failure) {
                String log = new ServerLog(server.takeLog()).tail(QUOTED_LINES);
                server.close();
                // A port can also be taken by a socket that does not listen, or not for long.
                if (attempt == PORT_ATTEMPTS || !log.contains("already in use")) {
                    throw new NoServerException(launcher.source() + " " + failure.account()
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

    public ServerHandle server() {
        return server;
    }

    Duration timeout() {
        return timeout;
    }

    public Pipeline control() {
        return control;
    }

    public ServerConfig parameters() {
        return parameters;
    }

    public Connection connect() {
        return server.connect(timeout);
    }

    /** A pipeline that connects again if the server closes its connection after an error reply. */
    Pipeline open(Pipelining chosen) {
        return new Pipeline(this::connect, chosen);
    }

    /** Whether it answers on a new connection. */
    boolean answers() {
        try (Pipeline spare = open(pipelining)) {
            spare.ping();
            return true;
        } catch (ServerFaultException down) {
            return false;
        }
    }

    /** The fields of a section of INFO. */
    public Map<String, String> info(String section) {
        return fields(control.call("INFO", section));
    }

    public static Map<String, String> fields(Reply info) {
        Map<String, String> fields = new HashMap<>();
        Pipeline.text(info).lines().forEach(line -> {
            int colon = line.indexOf(':');
            if (colon > 0) {
                fields.put(line.substring(0, colon), line.substring(colon + 1));
            }
        });
        return fields;
    }

    /** Asks the server to exit, without saving or waiting for a replica, and waits until it has. It may refuse. */
    void shutDown() {
        try {
            control.reconnectAfterErrors(false);
            control.ask(Bytes.list("SHUTDOWN", "NOSAVE", "NOW"));
        } catch (ServerFaultException gone) {
            // It gives no reply when it obeys.
            Polling.until(timeout, () -> server.exitStatus().isPresent());
        }
    }

    /** Kills the server and starts it again on its files, with the parameters that it had. */
    void restart() {
        Map<String, String> config = parameters.read();
        control.close();
        server.restart();
        control = awaitAnswer();
        parameters = new ServerConfig(control);
        parameters.read();
        parameters.set(config);
    }

    /** Another program can take a free port before the server does. The server is then started on another. */
    private Pipeline awaitAnswer() {
        for (int attempt = 1; ; attempt++) {
            List<Pipeline> answering = new ArrayList<>(1);
            Polling.orHang(START_LIMIT, "did not begin to answer", () -> {
                // A server also exits when its port is taken, so the port is looked at once more after the exit.
                OptionalInt status = server.exitStatus();
                boolean answered = reach(answering);
                if (!answered && status.isPresent()) {
                    throw new ServerFaultException(
                            ServerFaultException.Kind.LOST, "would not start (exit status " + status.getAsInt() + ")");
                }
                return answered;
            });
            if (!answering.isEmpty()) {
                return answering.get(0);
            }
            if (attempt == PORT_ATTEMPTS) {
                throw new NoServerException("on each of " + PORT_ATTEMPTS + " ports, the last " + server.address()
                        + ", the listener was a process that xcheck did not start, or cannot inspect. It was left"
                        + " untouched. The target must listen itself, or through a child of the same user");
            }
            server.restart();
        }
    }

    /**
     * Whether anything is there. The connection is added to the list only if that is the server. A container's port
     * accepts connections, and drops them, before its server listens.
     */
    private boolean reach(List<Pipeline> answering) {
        Pipeline pipeline = null;
        try {
            pipeline = open(pipelining);
            if (server.isReachedBy(pipeline)) {
                awaitPong(pipeline);
                answering.add(pipeline);
            }
            return true;
        } catch (ServerFaultException failure) {
            if (!failure.kind().isDisconnection()) {
                throw failure;
            }
            return false;
        } finally {
            if (pipeline != null && answering.isEmpty()) {
                pipeline.close();
            }
        }
    }

    private static void awaitPong(Pipeline pipeline) {
        Polling.until(REFUSAL_LIMIT, () -> !(pipeline.ask(Bytes.list("PING")) instanceof Reply.Failure));
        pipeline.ping();
    }

    @Override
    public void close() {
        control.close();
        server.close();
    }
}

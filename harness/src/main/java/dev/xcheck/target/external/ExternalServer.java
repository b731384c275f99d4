package dev.xcheck.target.external;

import dev.xcheck.script.BadInputException;
import dev.xcheck.script.Capability;
import dev.xcheck.target.NoServerException;
import dev.xcheck.target.Restrictions;
import dev.xcheck.target.launch.Launcher;
import dev.xcheck.target.launch.ServerHandle;
import dev.xcheck.target.launch.ShutdownHook;
import dev.xcheck.target.resp.Connection;
import dev.xcheck.target.resp.Pipeline;
import dev.xcheck.target.resp.Pipelining;
import dev.xcheck.target.resp.ServerFaultException;
import dev.xcheck.target.run.ServerTarget;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.HostAndPort;

/**
 * A server that xcheck did not start, and leaves as it found it. One runner uses it at a time, so that a script with a
 * server-wide step runs alone, and a crash has one script to blame.
 */
public final class ExternalServer implements Launcher {
    private final Connector connector;
    private final ExternalServerOptions external;
    private final Consumer<String> warnings;
    private final Cleanup cleanup = new Cleanup();
    private @Nullable ExternalServerPolicy policy;
    private ServerInspection.@Nullable ProcessId process;
    private volatile boolean hasRestarted;
    private boolean inUse;
    private boolean warned;

    public ExternalServer(ServerUrl url, ExternalServerOptions external, Consumer<String> warnings) {
        this.connector = new Connector(url, external.cacert().map(TrustedCertificates::trusting));
        this.external = external;
        this.warnings = warnings;
    }

    @Override
    public String source() {
        return connector.source();
    }

    @Override
    public int maxServers() {
        return 1;
    }

    @Override
    public Map<Capability, String> ruledOut() {
        return policy().ruledOut();
    }

    @Override
    public Restrictions restrictions() {
        return policy().restrictions();
    }

    /** Whether the last launch reached another process than the launch before. */
    boolean hasRestarted() {
        return hasRestarted;
    }

    public ServerTarget asTarget() {
        return new ServerTarget(this, Optional.empty(), runner -> new ExternalRunner(runner, this));
    }

    @Override
    public synchronized ServerHandle launch() {
        if (inUse) {
            throw new NoServerException("the " + source() + " can serve only one runner at a time");
        }
        ServerHandle server = new Handle();
        ShutdownHook.track(server);
        try {
            visit();
        } catch (RuntimeException e) {
            server.close();
            throw e;
        }
        inUse = true;
        return server;
    }

    private void visit() {
        ServerInspection.ProcessId earlier = process;
        Supplier<Connection> connections = () -> connector.open(ServerTarget.TIMEOUT);
        try (Pipeline pipeline = new Pipeline(connections, Pipelining.PIPELINED)) {
            ServerInspection inspection = new ServerInspection(pipeline, source());
            ServerInspection.ProcessId now = inspection.processId();
            hasRestarted = earlier != null && !now.continues(earlier);
            if (hasRestarted && !external.disposable()) {
                throw new NoServerException(
                        "the " + source() + " went down, and without --disposable it is not put at risk again");
            }
            process = now;
            if (policy == null) {
                policy = ExternalServerPolicy.of(inspection, connections, external, cleanup);
            }
        } catch (ServerFaultException failure) {
            throw earlier == null
                    ? connector.explain(failure)
                    : new NoServerException("the " + source() + " " + failure.account(), failure);
        }
    }

    private synchronized ExternalServerPolicy policy() {
        return Objects.requireNonNull(policy, "the server has not been borrowed yet");
    }

    private Connection connect(Duration timeout) {
        return policy().rules().guard(connector.open(timeout));
    }

    private void cleanUp() {
        if (policy == null) {
            return;
        }
        try (Pipeline pipeline = new Pipeline(connect(ServerTarget.TIMEOUT), Pipelining.PIPELINED)) {
            cleanup.run(pipeline);
        } catch (ServerFaultException | NoServerException | BadInputException lost) {
            if (!warned) {
                warnings.accept("xcheck: could not clean up the " + source() + ". Keys that begin with "
                        + policy().rules().prefix().text() + " are xcheck's, and can be deleted"
                        + (policy().allowsConfiguring() ? "; its node limits may have been changed" : ""));
            }
            warned = true;
        }
    }

    /** A second caller of close waits for the first, so the JVM cannot exit halfway through the cleanup. */
    private final class Handle implements ServerHandle {
        private final List<Connection> connections = new ArrayList<>();
        private boolean closed;

        @Override
        public HostAndPort address() {
            return connector.url().address();
        }

        @Override
        public Connection connect(Duration timeout) {
            synchronized (ExternalServer.this) {
                if (closed) {
                    throw new NoServerException("interrupted");
                }
                Connection connection = ExternalServer.this.connect(timeout);
                connections.removeIf(Connection::isClosed);
                connections.add(connection);
                return connection;
            }
        }

        /** The user has named it by its address. */
        @Override
        public boolean isReachedBy(Pipeline connected) {
            return true;
        }

        @Override
        public boolean isOwn() {
            return false;
        }

        @Override
        public boolean isConfigurable() {
            return policy().allowsConfiguring();
        }

        @Override
        public void restart() {
            throw new BadInputException("the " + source() + " cannot be restarted: xcheck did not start it");
        }

        @Override
        public OptionalInt exitStatus() {
            return OptionalInt.empty();
        }

        @Override
        public String takeLog() {
            return "";
        }

        /** Cuts the connections first, since a script may still be running on them. */
        @Override
        public void close() {
            synchronized (ExternalServer.this) {
                if (!closed) {
                    closed = true;
                    connections.forEach(Connection::close);
                    cleanUp();
                    inUse = false;
                    ShutdownHook.forget(this);
                }
            }
        }
    }
}

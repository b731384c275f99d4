package dev.xcheck.target;

import dev.xcheck.script.Ability;
import dev.xcheck.script.BadInputException;
import dev.xcheck.target.lent.Lending;
import dev.xcheck.target.lent.Url;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.HostAndPort;

/**
 * Someone else's server, which is given back as it was. One runner has it at a time, so that a script with a
 * server-wide step runs alone, and a crash has one script to blame.
 */
final class Loan implements Launcher {
    private final Entrance entrance;
    private final Lending lending;
    private final Consumer<String> warnings;
    private final Debts debts = new Debts();
    private @Nullable Agreement agreement;
    private Inspection.@Nullable Life life;
    private volatile boolean hasRestarted;
    private boolean lent;
    private boolean warned;

    Loan(Url url, Lending lending, Consumer<String> warnings) {
        this.entrance = new Entrance(url, lending.cacert());
        this.lending = lending;
        this.warnings = warnings;
    }

    @Override
    public String source() {
        return entrance.source();
    }

    @Override
    public int maxServers() {
        return 1;
    }

    @Override
    public Map<Ability, String> ruledOut() {
        return agreement().ruledOut();
    }

    @Override
    public Restrictions restrictions() {
        return agreement().restrictions();
    }

    @Override
    public boolean gaveTheSameProcessAgain() {
        return !hasRestarted;
    }

    @Override
    public synchronized Server launch() {
        if (lent) {
            throw new NoServerException("the " + source() + " can serve only one runner at a time");
        }
        Server server = new Borrowed();
        Shutdown.track(server);
        try {
            visit();
        } catch (RuntimeException e) {
            server.close();
            throw e;
        }
        lent = true;
        return server;
    }

    private void visit() {
        Inspection.Life earlier = life;
        try (Connection connection = entrance.open(ServerTarget.TIMEOUT)) {
            Inspection.Life now = new Inspection(new Pipeline(connection, Pipelining.PIPELINED), source()).life();
            hasRestarted = earlier != null && !now.continues(earlier);
            if (hasRestarted && !lending.disposable()) {
                throw new NoServerException(
                        "the " + source() + " went down, and without --disposable it is not put at risk again");
            }
            life = now;
            if (agreement == null) {
                agreement = Agreement.reach(connection, source(), lending, debts);
            }
        } catch (Breakdown breakdown) {
            throw earlier == null
                    ? entrance.explain(breakdown)
                    : new NoServerException("the " + source() + " " + breakdown.observation(), breakdown);
        }
    }

    private synchronized Agreement agreement() {
        return Objects.requireNonNull(agreement, "the server has not been borrowed yet");
    }

    private Connection connect(Duration timeout) {
        Connection connection = entrance.open(timeout);
        connection.filter(new Fence(agreement().rules()));
        return connection;
    }

    private void settle() {
        if (agreement == null) {
            return;
        }
        try (Pipeline pipeline = new Pipeline(connect(ServerTarget.TIMEOUT), Pipelining.PIPELINED)) {
            debts.settle(pipeline);
        } catch (Breakdown | NoServerException | BadInputException lost) {
            if (!warned) {
                warnings.accept("xcheck: could not clean up the " + source() + ". Keys that begin with "
                        + agreement().rules().prefix().text() + " are xcheck's, and can be deleted"
                        + (agreement().allowsConfiguring() ? "; its node limits may have been changed" : ""));
            }
            warned = true;
        }
    }

    /** Whoever closes it second waits for the first, so the JVM cannot exit halfway through the cleaning. */
    private final class Borrowed implements Server {
        private final List<Connection> connections = new ArrayList<>();
        private boolean closed;

        @Override
        public HostAndPort address() {
            return entrance.url().address();
        }

        @Override
        public Connection connect(Duration timeout) {
            synchronized (Loan.this) {
                if (closed) {
                    throw new NoServerException("interrupted");
                }
                Connection connection = Loan.this.connect(timeout);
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
            return agreement().allowsConfiguring();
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
            synchronized (Loan.this) {
                if (!closed) {
                    closed = true;
                    connections.forEach(Connection::close);
                    settle();
                    lent = false;
                    Shutdown.forget(this);
                }
            }
        }
    }
}

package dev.xcheck.target;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Ability;
import dev.xcheck.script.BadInputException;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.HostAndPort;

/** Someone else's server, which is borrowed empty and given back as it was. */
final class Loan implements Launcher {
    private static final String NOT_OURS = "xcheck did not start this server";

    private final HostAndPort address;
    private boolean lent;

    /** The owner's parameters, from borrowing until they are put back. In that time any keys are xcheck's own. */
    private @Nullable Map<String, String> owed;

    Loan(HostAndPort address) {
        this.address = address;
    }

    @Override
    public String source() {
        return "server at " + address;
    }

    @Override
    public int maxServers() {
        return 1;
    }

    @Override
    public Map<Ability, String> ruledOut() {
        return Map.of(Ability.RESTART, NOT_OURS, Ability.AOF, NOT_OURS, Ability.REPLICA, NOT_OURS);
    }

    @Override
    public synchronized Server launch() {
        if (lent) {
            throw new NoServerException("the " + source() + " can serve only one runner at a time");
        }
        try (Pipeline pipeline = connect()) {
            pipeline.call("PING");
            if (owed == null) {
                checkEmpty(pipeline);
                owed = new Parameters(pipeline).read();
            }
        } catch (Breakdown breakdown) {
            throw new NoServerException("the " + source() + " " + breakdown.observation(), breakdown);
        }
        Server server = new Borrowed();
        Shutdown.track(server);
        lent = true;
        return server;
    }

    /** INFO covers every database, but on some servers is out of date; SCAN is exact, for the first. */
    private void checkEmpty(Pipeline pipeline) {
        boolean counted = Session.fields(pipeline.call("INFO", "keyspace")).values().stream()
                .anyMatch(database -> database.matches("keys=[1-9].*"));
        List<Reply> scan = pipeline.call("SCAN", "0").items();
        if (counted || !scan.equals(List.of(new Reply.Bulk(Bytes.of(0)), new Reply.Array(List.of())))) {
            throw new BadInputException(
                    "the " + source() + " holds keys, which checking would delete; give xcheck an empty server");
        }
    }

    private synchronized void giveBack() {
        lent = false;
        try (Pipeline pipeline = connect()) {
            pipeline.call("FLUSHALL");
            Parameters parameters = new Parameters(pipeline);
            parameters.read();
            parameters.set(owed == null ? Map.of() : owed);
            pipeline.drain();
            owed = null;
        } catch (Breakdown lost) {
            // The run has reported this as a fault. Should the server come back, the debt is still owed.
        }
    }

    private Pipeline connect() {
        return new Pipeline(new Connection(address, ServerTarget.TIMEOUT), Pace.PIPELINED);
    }

    private final class Borrowed implements Server {
        private final AtomicBoolean closed = new AtomicBoolean();

        @Override
        public HostAndPort address() {
            return address;
        }

        @Override
        public void restart() {
            throw new BadInputException("the " + source() + " cannot be restarted: " + NOT_OURS);
        }

        @Override
        public OptionalInt exitStatus() {
            return OptionalInt.empty();
        }

        @Override
        public String takeLog() {
            return "";
        }

        @Override
        public void close() {
            if (!closed.getAndSet(true)) {
                giveBack();
                Shutdown.forget(this);
            }
        }
    }
}

package dev.xcheck.target.resp;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Observations;
import dev.xcheck.script.Trace;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Supplier;

/** Sends commands ahead of their replies, and hands each reply to whoever asked for it. */
public final class Pipeline implements AutoCloseable {
    /** Unanswered commands stay within what socket buffers hold, so neither side can block the other by writing. */
    private static final int WINDOW_BYTES = 96 << 10;

    private static final int FRAMING_BYTES = 8;

    private static final List<Bytes> TIME = Bytes.list("TIME");

    private record Awaited(List<Bytes> words, long bytes, Consumer<Reply> receiver) {}

    private final Supplier<Connection> connector;
    private final Queue<Awaited> awaited = new ArrayDeque<>();
    private final Pipelining pipelining;
    private volatile Connection connection;
    private boolean reconnects = true;
    private boolean acknowledgesAtOnce;
    private boolean followsError;
    private int reconnections;
    private long unansweredBytes;
    private Protocol protocol = Protocol.RESP2;

    public Pipeline(Connection connection, Pipelining pipelining) {
        this(() -> connection, pipelining);
        reconnects = false;
    }

    /** Some servers close a connection after an error reply. This one then opens another, and sends the rest there. */
    public Pipeline(Supplier<Connection> connector, Pipelining pipelining) {
        this.connector = connector;
        this.connection = connector.get();
        this.pipelining = pipelining;
    }

    public void reconnectAfterErrors(boolean wanted) {
        reconnects = wanted;
    }

    /** How often the server has closed the connection after an error reply. */
    public int reconnections() {
        return reconnections;
    }

    /** See {@link Connection#acknowledgeAtOnce}. */
    public void acknowledgeAtOnce() {
        acknowledgesAtOnce = true;
        connection.acknowledgeAtOnce();
    }

    /** The present connection, for a command whose reply may not come. No other reply may be awaited. */
    public Connection connection() {
        return connection;
    }

    /** Reads a reply that has come to {@link #connection}. */
    public Reply receive() {
        Reply reply = connection.read();
        followsError = reply instanceof Reply.Failure;
        return reply;
    }

    /** Any command but TIME. The receiver is called by some later call of this class, and must not call back. */
    public void send(List<Bytes> words, Consumer<Reply> receiver) {
        enqueue(words, reply -> {
            if (isTime(reply)) {
                throw ServerFaultException.outOfStep("missing reply");
            }
            receiver.accept(reply);
        });
    }

    /** Asks for the server's clock. No other reply looks like it, so it also shows that none is missing or surplus. */
    public void time(LongConsumer receiver) {
        enqueue(TIME, reply -> {
            if (!isTime(reply)) {
                throw ServerFaultException.outOfStep("surplus reply");
            }
            List<Reply> parts = reply.items();
            receiver.accept(1000 * Long.parseLong(text(parts.get(0))) + Long.parseLong(text(parts.get(1))) / 1000);
        });
    }

    /** The reply to TIME, whatever it is. */
    public Reply askTime() {
        List<Reply> reply = new ArrayList<>(1);
        enqueue(TIME, reply::add);
        drain();
        return reply.get(0);
    }

    /** A server that is still loading its data counts as one that accepts no connection yet. */
    public void ping() {
        Reply pong = ask(Bytes.list("PING"));
        if (pong instanceof Reply.Failure failure && failure.text().chars().startsWith("LOADING")) {
            throw ServerFaultException.noConnection();
        }
        ServerFaultException.unlessRefused("PING", pong);
    }

    /** Ends a transaction, or else any watching. Where an ACL forbids UNWATCH, scripts hold no WATCH either. */
    public void leaveTransaction(boolean open) {
        if (open) {
            demand("DISCARD");
        } else {
            send(Bytes.list("UNWATCH"), reply -> {});
        }
    }

    /** Sends one of xcheck's own commands, which must not be refused. */
    public void demand(String... words) {
        send(Bytes.list(List.of(words)), reply -> ServerFaultException.unlessRefused(String.join(" ", words), reply));
    }

    /** As {@link #demand}, and waits for the reply. */
    public Reply call(String... words) {
        return ServerFaultException.unlessRefused(words[0], ask(Bytes.list(List.of(words))));
    }

    /** Waits for the reply, whatever it is. */
    public Reply ask(List<Bytes> words) {
        List<Reply> reply = new ArrayList<>(1);
        send(words, reply::add);
        drain();
        return reply.get(0);
    }

    /** A list that fills as the answers arrive. */
    public List<Trace.Observation> observe(List<List<Bytes>> queries) {
        Observations observations = new Observations();
        for (List<Bytes> query : queries) {
            send(query, reply -> observations.add(query, reply));
        }
        return observations.all();
    }

    public void speak(Protocol wanted) {
        if (protocol != wanted) {
            demand("HELLO", Integer.toString(wanted.version()));
            protocol = wanted;
        }
    }

    /** Waits for every reply. */
    public void drain() {
        drainTo(0);
    }

    private void enqueue(List<Bytes> words, Consumer<Reply> receiver) {
        long bytes = 0;
        for (Bytes word : words) {
            bytes += word.length() + FRAMING_BYTES;
        }
        if (unansweredBytes + bytes > WINDOW_BYTES) {
            drainTo(WINDOW_BYTES / 2 - bytes);
        }
        awaited.add(new Awaited(words, bytes, receiver));
        unansweredBytes += bytes;
        try {
            connection.write(words);
        } catch (ServerFaultException failure) {
            recover(failure);
        }
        if (pipelining == Pipelining.ONE_BY_ONE) {
            drain();
        }
    }

    private void drainTo(long bytes) {
        try {
            connection.flush();
        } catch (ServerFaultException failure) {
            recover(failure);
        }
        while (unansweredBytes > Math.max(0, bytes)) {
            Reply reply;
            try {
                reply = receive();
            } catch (ServerFaultException failure) {
                recover(failure);
                continue;
            }
            Awaited oldest = awaited.remove();
            unansweredBytes -= oldest.bytes();
            oldest.receiver().accept(reply);
        }
    }

    private void recover(ServerFaultException failure) {
        if (!reconnects || !followsError || failure.kind() != ServerFaultException.Kind.LOST) {
            throw awaited.isEmpty()
                    ? failure
                    : failure.awaiting(awaited.element().words());
        }
        followsError = false;
        reconnections++;
        connection = connector.get();
        if (acknowledgesAtOnce) {
            connection.acknowledgeAtOnce();
        }
        if (protocol != Protocol.RESP2) {
            connection.write(Bytes.list("HELLO", protocol.version()));
            connection.flush();
            ServerFaultException.unlessRefused("HELLO", connection.read());
        }
        awaited.forEach(command -> connection.write(command.words()));
        connection.flush();
    }

    private static boolean isTime(Reply reply) {
        List<Reply> parts = reply.items();
        return parts.size() == 2 && isNumber(text(parts.get(0))) && isNumber(text(parts.get(1)));
    }

    private static boolean isNumber(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) < '0' || text.charAt(i) > '9') {
                return false;
            }
        }
        return !text.isEmpty() && text.length() < 16;
    }

    /** The content of a string of any kind; empty for any other reply. */
    public static String text(Reply reply) {
        if (reply instanceof Reply.Status status) {
            return status.text().chars();
        }
        if (reply instanceof Reply.Bulk bulk) {
            return bulk.value().chars();
        }
        return reply instanceof Reply.OtherScalar other ? other.text().chars().replaceFirst("^txt:", "") : "";
    }

    @Override
    public void close() {
        connection.close();
    }
}

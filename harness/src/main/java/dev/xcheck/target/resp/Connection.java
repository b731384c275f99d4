package dev.xcheck.target.resp;

import dev.xcheck.io.IoTask;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import jdk.net.ExtendedSocketOptions;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.DefaultJedisSocketFactory;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.util.IOUtils;
import redis.clients.jedis.util.RedisOutputStream;

/** A socket to a server. Every operation ends within the time limit, or throws {@link ServerFaultException}. */
public final class Connection implements AutoCloseable {
    /** Sees every command just before it is sent, and every reply before anyone else does. */
    public interface Filter {
        Filter NONE = new Filter() {};

        default List<Bytes> outgoing(List<Bytes> words) {
            return words;
        }

        default Reply incoming(Reply reply) {
            return reply;
        }
    }

    /** The time limit is counted in ticks, so that time while xcheck is suspended does not count against the server. */
    private static final int TICKS = 20;

    private static final int WRITE_BYTES = 32 << 10;

    private final Socket socket;
    private final RedisOutputStream out;
    private final ReplyReader in;
    private final Future<?> watch;

    private Filter filter = Filter.NONE;
    private boolean acknowledgesAtOnce;
    private long operations;

    /** The number of the operation that is under way, or 0. */
    private volatile long current;

    private volatile boolean timedOut;
    private long watched;
    private int ticksWatched;

    public Connection(HostAndPort address, Duration timeout) {
        this(address, DefaultJedisClientConfig.builder(), timeout);
    }

    public Connection(HostAndPort address, DefaultJedisClientConfig.Builder sockets, Duration timeout) {
        this(connect(address, sockets, timeout), timeout);
    }

    Connection(Socket socket, Duration timeout) {
        this.socket = socket;
        try {
            out = new RedisOutputStream(socket.getOutputStream(), WRITE_BYTES);
            in = new ReplyReader(new FilterInputStream(socket.getInputStream()) {
                @Override
                public int read(byte[] bytes, int from, int most) throws IOException {
                    if (acknowledgesAtOnce) {
                        socket.setOption(ExtendedSocketOptions.TCP_QUICKACK, true);
                    }
                    return super.read(bytes, from, most);
                }
            });
        } catch (IOException e) {
            throw ServerFaultException.noConnection();
        }
        // A socket's own timeout covers neither a write to a frozen server nor a reply that trickles in for ever.
        watch = PeriodicTasks.every(Math.max(1, timeout.toMillis() / TICKS), this::tick);
    }

    private static Socket connect(HostAndPort address, DefaultJedisClientConfig.Builder sockets, Duration timeout) {
        var config = sockets.connectionTimeoutMillis((int) timeout.toMillis())
                .socketTimeoutMillis(0)
                .build();
        try {
            return new DefaultJedisSocketFactory(address, config).createSocket();
        } catch (JedisConnectionException e) {
            throw ServerFaultException.noConnection();
        }
    }

    /** Call this while no reply is awaited. */
    public void filter(Filter from) {
        filter = from;
    }

    /** For a server that writes a reply in pieces: each piece would else wait 40 ms for a delayed ACK of the last. */
    public void acknowledgeAtOnce() {
        acknowledgesAtOnce = socket.supportedOptions().contains(ExtendedSocketOptions.TCP_QUICKACK);
    }

    public boolean isClosed() {
        return socket.isClosed();
    }

    /** Buffers a command; {@link #flush} makes sure that it is sent. */
    public void write(List<Bytes> written) {
        List<Bytes> words = filter.outgoing(written);
        guarded(() -> {
            out.write((byte) '*');
            out.writeIntCrLf(words.size());
            for (Bytes word : words) {
                out.write((byte) '$');
                out.writeIntCrLf(word.length());
                out.write(word.toArray());
                out.writeCrLf();
            }
            return this;
        });
    }

    public void flush() {
        guarded(() -> {
            out.flush();
            return this;
        });
    }

    public Reply read() {
        return filter.incoming(guarded(in::read));
    }

    /** Reads past the snapshot with which a server answers SYNC. Gives the error, if it has sent one instead. */
    public Optional<Reply> skipSnapshot() {
        return guarded(in::skipSnapshot);
    }

    /** Whether a reply has begun to arrive. */
    public boolean hasInput() {
        return guarded(in::hasInput);
    }

    /** The same, after reading for a millisecond. A socket does not count bytes that lie behind urgent data. */
    public boolean getsInput() {
        return hasInput()
                || guarded(() -> {
                    socket.setSoTimeout(1);
                    try {
                        in.awaitInput();
                        return true;
                    } catch (SocketTimeoutException | EOFException silent) {
                        return false;
                    } finally {
                        socket.setSoTimeout(0);
                    }
                });
    }

    private <T> T guarded(IoTask<T> operation) {
        current = ++operations;
        try {
            return operation.run();
        } catch (IOException | JedisConnectionException e) {
            close();
            throw timedOut
                    ? new ServerFaultException(ServerFaultException.Kind.SILENT, "stopped answering")
                    : new ServerFaultException(ServerFaultException.Kind.LOST, "dropped the connection", e);
        } finally {
            current = 0;
        }
    }

    private void tick() {
        long operation = current;
        if (operation == 0 || operation != watched) {
            watched = operation;
            ticksWatched = 0;
        } else if (++ticksWatched == TICKS) {
            timedOut = true;
            IOUtils.closeQuietly(socket);
        }
    }

    @Override
    public void close() {
        watch.cancel(false);
        IOUtils.closeQuietly(socket);
    }
}

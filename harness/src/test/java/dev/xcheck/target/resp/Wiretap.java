package dev.xcheck.target.resp;

import dev.xcheck.target.external.ForwardingServer;
import dev.xcheck.target.launch.Launcher;
import dev.xcheck.target.launch.ServerHandle;
import dev.xcheck.target.run.ServerSession;
import dev.xcheck.target.run.ServerTarget;
import java.io.FilterInputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import redis.clients.jedis.HostAndPort;

/** Lets a benchmark see the bytes that pass between xcheck and the servers that it starts. */
public final class Wiretap {
    /** Is called on the thread that does the talking. Connections are numbered from 0. */
    public interface Ear {
        default void sent(int connection, byte[] bytes, int from, int length) throws IOException {}

        default void received(int length) {}
    }

    private final AtomicInteger connections = new AtomicInteger();
    private final Ear ear;

    private Wiretap(Ear ear) {
        this.ear = ear;
    }

    public static ServerTarget on(ServerTarget target, Ear ear) {
        return new ServerTarget(new TappedLauncher(target.launcher(), new Wiretap(ear)));
    }

    /** A server that xcheck has started and then leaves alone. */
    public record Bare(HostAndPort address, Runnable stop) implements AutoCloseable {
        public static Bare of(ServerTarget target) {
            ServerSession session = ServerSession.start(target.launcher(), ServerTarget.TIMEOUT, Pipelining.PIPELINED);
            return new Bare(session.server().address(), session::close);
        }

        @Override
        public void close() {
            stop.run();
        }
    }

    private record TappedLauncher(Launcher real, Wiretap tap) implements Launcher {
        @Override
        public String source() {
            return real.source();
        }

        @Override
        public ServerHandle launch() {
            return tap.new TappedServer(real.launch());
        }
    }

    private final class TappedServer extends ForwardingServer {
        TappedServer(ServerHandle real) {
            super(real);
        }

        @Override
        public Connection connect(Duration timeout) {
            try {
                return new Connection(new TappedSocket(address()), timeout);
            } catch (IOException e) {
                throw ServerFaultException.noConnection();
            }
        }
    }

    private final class TappedSocket extends Socket {
        private final int number = connections.getAndIncrement();

        TappedSocket(HostAndPort address) throws IOException {
            super(address.getHost(), address.getPort());
            setTcpNoDelay(true);
        }

        @Override
        public OutputStream getOutputStream() throws IOException {
            return new FilterOutputStream(super.getOutputStream()) {
                @Override
                public void write(byte[] bytes, int from, int length) throws IOException {
                    out.write(bytes, from, length);
                    ear.sent(number, bytes, from, length);
                }
            };
        }

        @Override
        public InputStream getInputStream() throws IOException {
            return new FilterInputStream(super.getInputStream()) {
                @Override
                public int read(byte[] bytes, int from, int most) throws IOException {
                    int length = in.read(bytes, from, most);
                    ear.received(Math.max(0, length));
                    return length;
                }
            };
        }
    }
}

package dev.xcheck.target.resp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.xcheck.target.run.ServerTarget;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import redis.clients.jedis.HostAndPort;

/** One connection to a socket that says what it is told to, whatever it is asked, and reads nothing. */
final class MockServer implements AutoCloseable {
    interface Speech {
        void to(OutputStream out) throws IOException;
    }

    private final Connection connection;
    private final Socket socket;

    MockServer(Duration timeout, Speech speech) throws IOException {
        try (ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            connection = new Connection(
                    new HostAndPort(listener.getInetAddress().getHostAddress(), listener.getLocalPort()), timeout);
            socket = listener.accept();
        }
        OutputStream out = socket.getOutputStream();
        new Thread(() -> {
                    try {
                        speech.to(out);
                    } catch (IOException e) {
                        // The client has heard enough.
                    }
                })
                .start();
    }

    static MockServer saying(String bytes) throws IOException {
        return new MockServer(ServerTarget.TIMEOUT, out -> out.write(bytes.getBytes(ISO_8859_1)));
    }

    Connection connection() {
        return connection;
    }

    @Override
    public void close() throws IOException {
        connection.close();
        socket.close();
    }
}

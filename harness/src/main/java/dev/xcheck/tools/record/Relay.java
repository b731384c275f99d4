package dev.xcheck.tools.record;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.script.BadInputException;
import dev.xcheck.target.resp.ServerFaultException;
import dev.xcheck.target.run.ServerSession;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import redis.clients.jedis.HostAndPort;

/**
 * Listens on loopback, and passes each connection on to a server. It sees what MONITOR does not show: CONFIG SET,
 * DEBUG, and the command that a server dies of.
 */
final class Relay implements AutoCloseable {
    /** A harmless command, whose further words MONITOR shows. */
    private static final List<Bytes> ANNOUNCEMENT = Bytes.list("EXISTS", "xcheck-record");

    static final String AS_LOGGED = ANNOUNCEMENT.stream().map(Quoting::quote).collect(joining(" "));

    private static final Set<String> UNLOGGED = Set.of("CONFIG", "DEBUG");

    private final ServerSession session;
    private final ServerSocket listener;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private volatile List<Bytes> lastCommand = List.of();

    Relay(ServerSession session, int port) {
        this.session = session;
        try {
            listener = new ServerSocket(port, 1_000, InetAddress.getLoopbackAddress());
        } catch (IOException e) {
            throw new BadInputException("--port: cannot listen on " + port + " (" + e.getMessage()
                    + "). Stop what listens there, or have the program read REDIS_PORT");
        }
        threads.execute(this::accept);
    }

    int port() {
        return listener.getLocalPort();
    }

    List<Bytes> lastCommand() {
        return lastCommand;
    }

    /** Has MONITOR show the words. Tells whether the server is still up. */
    synchronized boolean announce(List<Bytes> words) {
        try {
            session.control().ask(Bytes.list(ANNOUNCEMENT, words));
            return true;
        } catch (ServerFaultException down) {
            return false;
        }
    }

    private void accept() {
        try {
            while (true) {
                Socket client = listener.accept();
                threads.execute(() -> serve(client));
            }
        } catch (IOException | RejectedExecutionException closed) {
            // The recording has ended.
        }
    }

    private void serve(Socket client) {
        HostAndPort address = session.server().address();
        sockets.add(client);
        try (client;
                Socket server = new Socket(address.getHost(), address.getPort())) {
            client.setTcpNoDelay(true);
            server.setTcpNoDelay(true);
            Future<?> replies = threads.submit(() -> {
                try (client) {
                    return server.getInputStream().transferTo(client.getOutputStream());
                }
            });
            passCommands(
                    new BufferedInputStream(client.getInputStream()),
                    new BufferedOutputStream(server.getOutputStream()));
            server.shutdownOutput();
            replies.get();
        } catch (IOException | ExecutionException | RejectedExecutionException ended) {
            // One side has closed its connection, which closing both tells the other.
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            sockets.remove(client);
        }
    }

    /** What is no array of strings, such as an inline command, is passed on for the server to make sense of. */
    private void passCommands(InputStream in, OutputStream out) throws IOException {
        ByteArrayOutputStream frame = new ByteArrayOutputStream();
        for (String line = line(in, frame); frame.size() > 0; line = line(in, frame)) {
            List<Bytes> words = new ArrayList<>();
            for (int left = count('*', line); left > 0; left--) {
                byte[] word = in.readNBytes(count('$', line(in, frame)));
                frame.write(word);
                line(in, frame);
                words.add(new Bytes(new String(word, ISO_8859_1)));
            }
            if (!words.isEmpty() && UNLOGGED.contains(words.get(0).keyword())) {
                out.flush();
                announce(words);
            }
            lastCommand = words;
            frame.writeTo(out);
            frame.reset();
            if (in.available() == 0) {
                out.flush();
            }
        }
    }

    private static int count(char type, String line) {
        return line.matches("\\" + type + "\\d{1,9}\r\n")
                ? Integer.parseInt(line.strip().substring(1))
                : 0;
    }

    /** Reads up to and with the next line feed, and adds that to the frame too. */
    private static String line(InputStream in, ByteArrayOutputStream frame) throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next = in.read(); next >= 0; next = next == '\n' ? -1 : in.read()) {
            line.append((char) next);
            frame.write(next);
        }
        return line.toString();
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (Socket socket : sockets) {
            socket.close();
        }
        threads.shutdownNow();
    }
}

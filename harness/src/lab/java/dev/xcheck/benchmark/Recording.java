package dev.xcheck.benchmark;

import dev.xcheck.target.resp.Wiretap;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import redis.clients.jedis.HostAndPort;

/** Records the bytes that one worker sends, and replays them to a server without parsing its replies. */
final class Recording implements Wiretap.Ear, AutoCloseable {
    /** About 50 steps. Shorter round trips are joined, so that making many of them cannot lower the limit. */
    private static final int LEAST_TURN_BYTES = 12_000;

    /** @param unsent bytes that end within a command, and wait for the rest */
    private record Line(Socket socket, Skipper replies, ByteArrayOutputStream unsent) {}

    private final Path file = Files.createTempFile("xcheck-benchmark-", ".resp");
    private final DataOutputStream log = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)));

    /** The bytes of one round trip of the replay. */
    private final ByteArrayOutputStream turn = new ByteArrayOutputStream();

    private int turnsConnection;
    private boolean answered;
    private boolean begun;
    private long turns;
    private long sent;
    private long received;

    Recording() throws IOException {}

    /** Discards what was recorded so far. */
    synchronized void begin() {
        begun = true;
    }

    @Override
    public synchronized void sent(int connection, byte[] bytes, int from, int length) throws IOException {
        if (begun) {
            if ((answered && turn.size() >= LEAST_TURN_BYTES) || connection != turnsConnection) {
                endTurn();
            }
            answered = false;
            turnsConnection = connection;
            turn.write(bytes, from, length);
            sent += length;
        }
    }

    @Override
    public synchronized void received(int length) {
        answered = true;
        received += begun ? length : 0;
    }

    private void endTurn() throws IOException {
        if (turn.size() > 0) {
            log.writeInt(turnsConnection);
            log.writeInt(turn.size());
            turn.writeTo(log);
            turn.reset();
            turns++;
        }
    }

    synchronized String describe(long commands) {
        return "%,d bytes sent and %,d received a command, %,d commands a round trip"
                .formatted(sent / commands, received / commands, commands / turns);
    }

    /** The time that the server and the skipping took. Reading the file and counting its commands are left out. */
    synchronized Duration replay(HostAndPort server) throws IOException {
        endTurn();
        log.flush();
        Map<Integer, Line> lines = new HashMap<>();
        long nanos = 0;
        try (DataInputStream in = new DataInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
            for (long played = 0; played < turns; played++) {
                int connection = in.readInt();
                byte[] bytes = in.readNBytes(in.readInt());
                if (!lines.containsKey(connection)) {
                    lines.put(connection, connect(server));
                }
                nanos += roundTrip(lines.get(connection), bytes);
            }
        } finally {
            for (Line line : lines.values()) {
                line.socket().close();
            }
        }
        return Duration.ofNanos(nanos);
    }

    private static Line connect(HostAndPort server) throws IOException {
        Socket socket = new Socket(server.getHost(), server.getPort());
        socket.setTcpNoDelay(true);
        socket.setSoTimeout(10_000);
        return new Line(socket, new Skipper(socket.getInputStream()), new ByteArrayOutputStream());
    }

    private static long roundTrip(Line line, byte[] more) throws IOException {
        line.unsent().write(more);
        byte[] bytes = line.unsent().toByteArray();
        int commands = 0;
        try {
            for (Skipper requests = new Skipper(new ByteArrayInputStream(bytes)); requests.hasMore(); commands++) {
                requests.skip(1);
            }
        } catch (EOFException unfinished) {
            return 0;
        }
        line.unsent().reset();
        long start = System.nanoTime();
        line.socket().getOutputStream().write(bytes);
        line.replies().skip(commands);
        return System.nanoTime() - start;
    }

    @Override
    public void close() throws IOException {
        log.close();
        Files.delete(file);
    }
}

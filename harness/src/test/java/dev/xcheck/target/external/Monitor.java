package dev.xcheck.target.external;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.target.OwnersServer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.util.List;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import redis.clients.jedis.HostAndPort;

/** Hears every different command that a server runs, but for those that it counts as administration. */
final class Monitor {
    private static final List<Bytes> END = Bytes.list("ECHO", "the end");

    private final OwnersServer server;
    private final FutureTask<Set<List<Bytes>>> parsed;

    Monitor(OwnersServer server) throws IOException {
        this.server = server;
        HostAndPort address = server.session().server().address();
        Socket socket = new Socket(address.getHost(), address.getPort());
        socket.getOutputStream().write("MONITOR\r\n".getBytes(ISO_8859_1));
        BufferedReader log = new BufferedReader(new InputStreamReader(socket.getInputStream(), ISO_8859_1));
        log.readLine();
        parsed = new FutureTask<>(() -> {
            try (socket) {
                return log.lines()
                        .map(line -> Quoting.split(new Bytes(line.substring(line.indexOf("] ") + 2))))
                        .takeWhile(words -> !words.equals(END))
                        .collect(Collectors.toSet());
            }
        });
        new Thread(parsed).start();
    }

    Set<List<Bytes>> end() throws Exception {
        server.session().control().ask(END);
        return parsed.get();
    }
}

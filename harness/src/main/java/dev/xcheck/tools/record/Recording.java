package dev.xcheck.tools.record;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import dev.xcheck.model.reply.Quoting;
import dev.xcheck.script.BadInputException;
import dev.xcheck.target.launch.Launcher;
import dev.xcheck.target.launch.ProcessServer;
import dev.xcheck.target.resp.Connection;
import dev.xcheck.target.resp.Pipeline;
import dev.xcheck.target.resp.Pipelining;
import dev.xcheck.target.resp.ServerFaultException;
import dev.xcheck.target.run.ServerSession;
import dev.xcheck.target.run.ServerTarget;
import dev.xcheck.tools.history.ReaderNotes;
import dev.xcheck.tools.paste.PastedScript;
import dev.xcheck.tools.paste.ScriptReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** Runs a program against a server, and keeps what MONITOR shows meanwhile in a temporary file. */
public final class Recording implements AutoCloseable {
    /** Longer than any program waits between two commands. */
    private static final Duration SILENCE_LIMIT = Duration.ofDays(1);

    private static final String LOOPBACK = "127.0.0.1";

    private final ServerSession session;
    private final Path log;

    public Recording(Launcher launcher) throws IOException {
        session = ServerSession.start(
                StartedServers.of(launcher, "to record a program"), ServerTarget.TIMEOUT, Pipelining.PIPELINED);
        log = Files.createTempFile("xcheck-", ".log");
    }

    public ServerSession session() {
        return session;
    }

    /**
     * Runs the command with xcheck's own input and output, and gives its exit status.
     *
     * @param port where the program looks for its server; 0 for any that is free
     */
    public int run(List<String> command, int port) throws IOException, InterruptedException {
        try (Connection monitor = session.server().connect(SILENCE_LIMIT);
                Relay relay = new Relay(session, port)) {
            new Pipeline(monitor, Pipelining.PIPELINED).call("MONITOR");
            FutureTask<String> copying = new FutureTask<>(() -> copy(monitor));
            Thread copier = new Thread(copying, "xcheck-monitor");
            copier.setDaemon(true);
            copier.start();
            int status = start(command, Integer.toString(relay.port())).waitFor();
            boolean isUp = relay.announce(List.of());
            String lastLine = copying.get();
            // MONITOR shows a command once it has run, and so never one that has ended the server.
            String fatal = relay.lastCommand().stream().map(Quoting::quote).collect(joining(" "));
            if (!isUp && !lastLine.endsWith(fatal)) {
                Files.writeString(
                        log,
                        (lastLine.isEmpty() ? "0.000000 [0 last] " : lastLine.substring(0, lastLine.indexOf('"')))
                                + fatal + "\n",
                        ISO_8859_1,
                        StandardOpenOption.APPEND);
            }
            return status;
        } catch (ExecutionException e) {
            throw new IOException(e.getCause());
        }
    }

    private static Process start(List<String> command, String port) {
        ProcessBuilder program = new ProcessBuilder(command.stream()
                        .map(word -> word.replace(ProcessServer.PORT, port))
                        .toList())
                .inheritIO();
        program.environment()
                .putAll(Map.of(
                        "REDIS_URL", "redis://" + LOOPBACK + ":" + port, "REDIS_HOST", LOOPBACK, "REDIS_PORT", port));
        try {
            return program.start();
        } catch (IOException e) {
            throw new BadInputException(String.valueOf(e.getMessage()));
        }
    }

    /** Writes each line to the file, until the announcement of no command or the server's end. Gives the last. */
    private String copy(Connection monitor) throws IOException {
        String last = "";
        try (Writer out = Files.newBufferedWriter(log, ISO_8859_1)) {
            for (String line = Pipeline.text(monitor.read());
                    !line.endsWith(Relay.AS_LOGGED);
                    line = Pipeline.text(monitor.read())) {
                last = line.replace("] " + Relay.AS_LOGGED + " ", "] ");
                out.write(last + "\n");
            }
        } catch (ServerFaultException down) {
            // What was logged until then is the script that has ended it.
        }
        return last;
    }

    /** What the program did to streams. The server was empty, so no key that it did not make is in doubt. */
    public PastedScript read(String name) throws IOException {
        try (InputStream in = Files.newInputStream(log)) {
            PastedScript read = ScriptReader.read(name, in);
            return new PastedScript(
                    read.script(),
                    read.lines(),
                    read.start(),
                    read.notes(),
                    read.doubts().stream()
                            .filter(doubt -> doubt.reason() != ReaderNotes.Reason.MIDDLE)
                            .toList());
        }
    }

    @Override
    public void close() throws IOException {
        session.close();
        Files.deleteIfExists(log);
    }
}

package dev.xcheck.target.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xcheck.io.AtomicFiles;
import dev.xcheck.target.NoServerException;
import dev.xcheck.target.resp.Pipeline;
import dev.xcheck.target.resp.Polling;
import dev.xcheck.target.resp.ServerFaultException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.HostAndPort;

/** A child process that listens on loopback and keeps its files in a temporary folder. */
public final class ProcessServer implements ServerHandle {
    static final String LOOPBACK = "127.0.0.1";
    public static final String PORT = "{port}";
    public static final String FOLDER = "{dir}";
    static final String BUS_PORT = "{cluster-port}";

    /**
     * A shell that is told each process ID, and cleans up when its input ends. That also happens when xcheck is killed
     * outright, which no shutdown hook sees.
     */
    private static final String JANITOR = """
            trap '' HUP INT TERM
            while read -r line; do server=$line; done
            [ -z "$server" ] || kill -9 "$server"
            rm -rf -- "$1"
            """;

    /** A process that is ending shows no descriptors a moment before its sockets close. */
    private static final Duration CLOSING_DELAY = Duration.ofSeconds(2);

    private record Home(Path folder, Path logFile, InputStream log, Process janitor) {}

    private final Path program;
    private final List<String> arguments;
    private final Home home;
    private @Nullable Process process;
    private int port;
    private String unreadLog = "";
    private boolean closed;

    ProcessServer(Path program, List<String> arguments) {
        this.program = program;
        this.arguments = arguments;
        try {
            Path folder = Files.createTempDirectory("xcheck-").toAbsolutePath();
            Process janitor = new ProcessBuilder("/bin/sh", "-c", JANITOR, "xcheck-janitor", folder.toString())
                    .redirectOutput(Redirect.DISCARD)
                    .redirectError(Redirect.DISCARD)
                    .start();
            Path logFile = Files.createFile(folder.resolve("server.log"));
            home = new Home(folder, logFile, new FileInputStream(logFile.toFile()), janitor);
        } catch (IOException e) {
            throw new NoServerException("cannot set up a temporary folder for the server: " + e, e);
        }
    }

    synchronized void start() {
        try {
            ShutdownHook.track(this);
            port = freePort();
            String folder = home.folder().toString();
            List<String> command = new ArrayList<>(List.of(program.toString()));
            for (String word : arguments) {
                command.add(
                        word.equals(BUS_PORT)
                                ? Integer.toString(freePort())
                                : word.replace(PORT, Integer.toString(port)).replace(FOLDER, folder));
            }
            // A server without a folder of its own would load, and on FLUSHALL overwrite, a dump in the current one.
            boolean toldOfFolder = arguments.stream().anyMatch(word -> word.contains(FOLDER));
            process = new ProcessBuilder(command)
                    .directory(toldOfFolder ? null : home.folder().toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(Redirect.appendTo(home.logFile().toFile()))
                    .start();
            tellJanitor(Long.toString(process.pid()));
        } catch (IOException | NoServerException e) {
            close();
            throw new NoServerException("cannot start " + program + ": " + e.getMessage(), e);
        }
    }

    public static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    @Override
    public synchronized HostAndPort address() {
        return new HostAndPort(LOOPBACK, port);
    }

    @Override
    public boolean isReachedBy(Pipeline connected) {
        ListeningSockets sockets = ListeningSockets.ofThisSystem();
        int chosen = address().getPort();
        if (running().filter(started -> sockets.belongTo(started, chosen)).isPresent()) {
            return true;
        }
        if (Polling.until(CLOSING_DELAY, () -> sockets.on(chosen).isEmpty())) {
            throw ServerFaultException.noConnection();
        }
        return false;
    }

    private synchronized Optional<ProcessHandle> running() {
        return Optional.ofNullable(process).filter(Process::isAlive).map(Process::toHandle);
    }

    @Override
    public synchronized void restart() {
        if (!closed) {
            kill();
            start();
        }
    }

    /** Only into the folder that xcheck has made: another may hold a dump of the user's. */
    @Override
    public void copyIn(Path file, String folder, String name) {
        try {
            Files.copy(file, home.folder().resolve(Path.of(name).getFileName()), StandardCopyOption.REPLACE_EXISTING);
        } catch (IOException e) {
            throw AtomicFiles.cannot("copy", file, e);
        }
    }

    @Override
    public synchronized OptionalInt exitStatus() {
        return process == null || process.isAlive() ? OptionalInt.empty() : OptionalInt.of(process.exitValue());
    }

    @Override
    public synchronized String takeLog() {
        try {
            int unread = closed ? 0 : home.log().available();
            int kept = Math.min(unread, ServerLog.MAX_CHARS);
            home.log().skipNBytes(unread - kept);
            String log = unreadLog + new String(home.log().readNBytes(kept), UTF_8);
            unreadLog = "";
            return log;
        } catch (IOException e) {
            throw new NoServerException("cannot read the server's log: " + e, e);
        }
    }

    @Override
    public synchronized void endIfCrashing() {
        unreadLog = takeLog();
        if (new ServerLog(unreadLog).tellsOfSignal()) {
            kill();
        }
    }

    private void kill() {
        if (process != null) {
            // The program may be a script around the real server, and a server forks to save.
            List<ProcessHandle> descendants = process.descendants().toList();
            process.destroyForcibly();
            descendants.forEach(ProcessHandle::destroyForcibly);
            awaitExit(process);
        }
    }

    /** Not {@code onExit}: that needs a thread of the common pool, whose only one may be waiting for this lock. */
    private static void awaitExit(Process ending) {
        boolean interrupted = false;
        while (ending.isAlive()) {
            try {
                ending.waitFor();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private void tellJanitor(String line) throws IOException {
        home.janitor().getOutputStream().write((line + "\n").getBytes(UTF_8));
        home.janitor().getOutputStream().flush();
    }

    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        kill();
        try {
            home.log().close();
            tellJanitor("");
            home.janitor().getOutputStream().close();
            awaitExit(home.janitor());
        } catch (IOException janitorGone) {
            // Someone killed it. The server has ended all the same; only its temporary folder stays.
        }
        ShutdownHook.forget(this);
    }
}

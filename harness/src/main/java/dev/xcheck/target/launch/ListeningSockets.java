package dev.xcheck.target.launch;

import static java.util.stream.Collectors.toSet;

import dev.xcheck.io.Environment;
import dev.xcheck.target.NoServerException;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Asks the operating system which process listens on a TCP port. Unlike a test by reply, that works for any server. */
public sealed interface ListeningSockets {
    static ListeningSockets ofThisSystem() {
        return Files.exists(Proc.TABLES.get(0)) ? new Proc() : new Lsof();
    }

    /** A name for each listener on the port, at any address. */
    Set<String> on(int port);

    /** The listeners that a process holds, named as by {@link #on}. */
    Set<String> heldBy(ProcessHandle process);

    /** Whether the port has a listener, and none but those of the process and its descendants. */
    default boolean belongTo(ProcessHandle process, int port) {
        Set<String> unexplained = new HashSet<>(on(port));
        if (unexplained.isEmpty()) {
            return false;
        }
        unexplained.removeAll(heldBy(process));
        if (!unexplained.isEmpty()) {
            process.descendants().forEach(descendant -> unexplained.removeAll(heldBy(descendant)));
        }
        return unexplained.isEmpty();
    }

    /** For Linux. A socket is named as the link of a file descriptor names it. */
    record Proc() implements ListeningSockets {
        private static final List<Path> TABLES = List.of(Path.of("/proc/net/tcp"), Path.of("/proc/net/tcp6"));
        private static final int ADDRESS = 1;
        private static final int STATE = 3;
        private static final int INODE = 9;
        private static final String LISTENING = "0A";

        @Override
        public Set<String> on(int port) {
            String suffix = ":%04X".formatted(port);
            return TABLES.stream()
                    .filter(Files::exists)
                    .flatMap(table -> rows(table).stream())
                    .filter(row -> row.contains(suffix))
                    .map(row -> row.strip().split(" +", -1))
                    .filter(columns -> columns[ADDRESS].endsWith(suffix) && columns[STATE].equals(LISTENING))
                    .map(columns -> "socket:[" + columns[INODE] + "]")
                    .collect(toSet());
        }

        private static List<String> rows(Path table) {
            try {
                return Files.readAllLines(table);
            } catch (IOException e) {
                throw new NoServerException("cannot tell who listens on the server's port: " + e, e);
            }
        }

        @Override
        public Set<String> heldBy(ProcessHandle process) {
            Set<String> held = new HashSet<>();
            try (DirectoryStream<Path> descriptors =
                    Files.newDirectoryStream(Path.of("/proc", Long.toString(process.pid()), "fd"))) {
                descriptors.forEach(descriptor -> held.add(linkOf(descriptor)));
            } catch (IOException | DirectoryIteratorException endedOrNotOurs) {
                // A descriptor that cannot be read proves nothing.
            }
            return held;
        }

        private static String linkOf(Path descriptor) {
            try {
                return Files.readSymbolicLink(descriptor).toString();
            } catch (IOException closedMeanwhile) {
                return "";
            }
        }
    }

    /** For macOS and the BSDs. A socket is named by the ID of its process. */
    record Lsof() implements ListeningSockets {
        private static final Duration LIMIT = Duration.ofSeconds(10);

        @Override
        public Set<String> on(int port) {
            Path lsof = new PathPrograms(Environment.variable("PATH").orElse(""))
                    .named("lsof")
                    .findFirst()
                    .orElseThrow(() -> new NoServerException(
                            "cannot tell who listens on the server's port: there is no /proc, and no lsof on PATH"));
            try {
                return PathPrograms.output(LIMIT, lsof, "-t", "-n", "-P", "-iTCP:" + port, "-sTCP:LISTEN")
                        .lines()
                        .collect(toSet());
            } catch (IOException foundNone) {
                return Set.of();
            }
        }

        @Override
        public Set<String> heldBy(ProcessHandle process) {
            return Set.of(Long.toString(process.pid()));
        }
    }
}

package dev.xcheck.target;

import dev.xcheck.script.Route;
import dev.xcheck.script.Trace.Fault;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Keeps what the servers of one run have logged, and says from that and their exit why the run broke down. */
final class Autopsy {
    /** A dying server's sockets close a moment before its exit can be seen. */
    private static final Duration EXIT_DELAY = Duration.ofSeconds(2);

    private static final int SIGNALLED = 128;

    private final Rig rig;
    private String log = "";

    Autopsy(Rig rig) {
        this.rig = rig;
    }

    /** A sanitizer can report and let the server go on, and a server's forked child can crash alone. */
    void checkLogs() {
        if (readLogs() && new ServerLog(log).hasReport()) {
            throw Breakdown.wrong("logged a crash report");
        }
    }

    Fault explain(Breakdown breakdown, int step, Optional<Route> route) {
        if (breakdown.kind() == Breakdown.Kind.LOST) {
            Waiting.until(EXIT_DELAY, () -> exitStatus().isPresent());
        }
        OptionalInt status = exitStatus();
        readLogs();
        ServerLog logged = new ServerLog(log);
        Optional<ServerLog.Cause> reported = logged.cause();
        boolean frozen = breakdown.kind() == Breakdown.Kind.SILENT && status.isEmpty() && reported.isEmpty();
        ServerLog.Cause cause = reported.orElse(
                new ServerLog.Cause(status.isPresent() ? describe(status.getAsInt()) : breakdown.observation(), false));
        Fault.Kind kind = frozen ? Fault.Kind.HANG : Fault.Kind.CRASH;
        return new Fault(kind, step, route, cause.words(), cause.asserted(), logged.excerpt());
    }

    private boolean readLogs() {
        boolean grown = false;
        for (Server server : servers()) {
            String more = server.takeLog();
            if (!more.isEmpty()) {
                log = log.substring(Math.max(0, log.length() - ServerLog.MAX_CHARS)) + more;
                grown = true;
            }
        }
        return grown;
    }

    private OptionalInt exitStatus() {
        return servers().stream()
                .flatMapToInt(server -> server.exitStatus().stream())
                .findFirst();
    }

    private List<Server> servers() {
        return rig.sessions().stream().map(Session::server).toList();
    }

    private static String describe(int status) {
        return status > SIGNALLED ? "killed by signal " + (status - SIGNALLED) : "exited with status " + status;
    }
}

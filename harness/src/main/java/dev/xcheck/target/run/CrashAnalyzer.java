package dev.xcheck.target.run;

import dev.xcheck.script.RoundTrip;
import dev.xcheck.script.Trace.Fault;
import dev.xcheck.target.launch.ServerHandle;
import dev.xcheck.target.launch.ServerLog;
import dev.xcheck.target.resp.Polling;
import dev.xcheck.target.resp.ServerFaultException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Collects the logs of a run's servers, and finds the cause of a fault from them and from the exit status. */
final class CrashAnalyzer {
    /** A dying server's sockets close a moment before its exit can be seen. */
    private static final Duration EXIT_DELAY = Duration.ofSeconds(2);

    private static final int SIGNALLED = 128;

    private final ServerSet servers;
    private String log = "";

    CrashAnalyzer(ServerSet servers) {
        this.servers = servers;
    }

    /** A sanitizer can report and let the server go on, and a server's forked child can crash alone. */
    void checkLogs() {
        if (readLogs() && new ServerLog(log).hasReport()) {
            throw ServerFaultException.wrong("logged a crash report");
        }
    }

    /** Shuts the primary down, and gives what it reports on its way out. */
    Optional<Fault> atExit() {
        servers.primary().shutDown();
        try {
            checkLogs();
            return Optional.empty();
        } catch (ServerFaultException reported) {
            return Optional.of(explain(reported, 0, Optional.empty()));
        }
    }

    Fault explain(ServerFaultException failure, int step, Optional<RoundTrip> roundTrip) {
        if (failure.kind().isDisconnection()) {
            Polling.until(EXIT_DELAY, () -> exitStatus().isPresent());
        }
        OptionalInt status = exitStatus();
        readLogs();
        ServerLog logged = new ServerLog(log);
        Optional<ServerLog.Cause> reported = logged.cause();
        String cause = reported.map(ServerLog.Cause::words)
                .orElse(status.isPresent() ? describe(status.getAsInt()) : failure.observation());
        Fault.Kind kind =
                reported.filter(ServerLog.Cause::asserted).isPresent() ? Fault.Kind.ASSERTION : Fault.Kind.CRASH;
        if (status.isEmpty() && reported.isEmpty() && failure.kind().isTimeout()) {
            kind = Fault.Kind.HANG;
        } else if (status.isEmpty() && reported.isEmpty() && failure.kind() == ServerFaultException.Kind.OUT_OF_STEP) {
            kind = Fault.Kind.OUT_OF_STEP;
        }
        return new Fault(kind, step, roundTrip, cause, logged.excerpt());
    }

    private boolean readLogs() {
        boolean grown = false;
        for (ServerHandle server : servers()) {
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

    private List<ServerHandle> servers() {
        return servers.sessions().stream().map(ServerSession::server).toList();
    }

    private static String describe(int status) {
        return status > SIGNALLED ? "killed by signal " + (status - SIGNALLED) : "exited with status " + status;
    }
}

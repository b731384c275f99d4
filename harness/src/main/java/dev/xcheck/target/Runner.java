package dev.xcheck.target;

import dev.xcheck.script.Script;
import dev.xcheck.script.Trace;

/** One worker's server, and the only code that runs a script on it. Not for several threads. */
public interface Runner extends AutoCloseable {
    ServerInfo server();

    /**
     * Runs the script on an empty keyspace. A crash or a hang is part of the trace, and the next run gets a new server.
     *
     * @throws NoServerException if the server is lost and cannot be started again
     */
    Trace run(Script script);

    /** As {@link #run}, but a server that crashes is left to finish its report, however long that takes. */
    default Trace runForReport(Script script) {
        return run(script);
    }

    @Override
    void close();
}

package dev.xcheck.target;

import dev.xcheck.cases.Expectation;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.script.Script;
import dev.xcheck.script.StateQueries;
import dev.xcheck.script.Trace;
import java.util.List;
import java.util.Optional;

/** One worker's server, and the only code that runs a script on it. Not for several threads. */
public interface Runner extends AutoCloseable {
    ServerInfo server();

    /**
     * Runs the script on an empty keyspace. A crash or a hang is part of the trace, and the next run gets a new server.
     *
     * @throws NoServerException if the server is lost and cannot be started again
     */
    Trace run(Script script);

    /**
     * Runs the first script, and as many after it as can share its pipeline. Only the last trace can have a fault. Their
     * dumps may be {@linkplain StateQueries#deferred deferred}.
     */
    default List<Trace> runSome(List<Script> scripts) {
        return List.of(run(scripts.get(0)));
    }

    default Trace run(Script script, Care care) {
        return run(script);
    }

    /**
     * Lets a server of xcheck's own exit cleanly, which is when a sanitizer reports leaks. Gives that report, if any.
     * The next run gets a new server.
     */
    default Optional<Trace.Fault> shutDown() {
        return Optional.empty();
    }

    /**
     * Runs a script that may damage its server, and then ends that server if it is xcheck's own. The script is not
     * repeated to look for leaks, since a damaged server can fail in any way.
     */
    default Trace runAndDiscard(Script script, Care care) {
        return run(script, care);
    }

    /** What must not be sent to this server. {@code probed} is how it has been seen to behave. */
    default Exclusions exclusions(Expectation expectation, List<Profile> probed) {
        return Exclusions.NONE;
    }

    @Override
    void close();
}

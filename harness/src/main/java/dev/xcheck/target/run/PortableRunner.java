package dev.xcheck.target.run;

import dev.xcheck.script.Script;
import dev.xcheck.script.Trace;
import dev.xcheck.target.Care;
import dev.xcheck.target.Runner;
import dev.xcheck.target.ServerInfo;
import dev.xcheck.target.launch.ServerHandle;
import dev.xcheck.target.resp.PeriodicTasks;
import java.util.concurrent.Future;

/**
 * A {@link Runner} for another implementation. It sends one script at a time, and kills the server as soon as it logs a
 * crash: some take seconds to symbolise their stack, and shrinking a crash takes dozens of crashes.
 */
record PortableRunner(ServerRunner runner) implements Runner {

    private static final int WATCH_MILLIS = 40;

    @Override
    public ServerInfo server() {
        return runner.server();
    }

    @Override
    public Trace run(Script script) {
        return run(script, Care.USUAL);
    }

    @Override
    public Trace run(Script script, Care care) {
        if (care == Care.PATIENT) {
            return runner.run(script, care);
        }
        Future<?> watch =
                PeriodicTasks.every(WATCH_MILLIS, () -> runner.current().ifPresent(ServerHandle::endIfCrashing));
        try {
            return runner.run(script, care);
        } finally {
            watch.cancel(false);
        }
    }

    @Override
    public void close() {
        runner.close();
    }
}

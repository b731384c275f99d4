package dev.xcheck.target.external;

import dev.xcheck.cases.Expectation;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.script.Script;
import dev.xcheck.script.Trace;
import dev.xcheck.target.Care;
import dev.xcheck.target.Exclusions;
import dev.xcheck.target.Runner;
import dev.xcheck.target.ServerInfo;
import dev.xcheck.target.run.ServerRunner;
import java.util.List;

/** Runs scripts on a server that xcheck did not start, one at a time, so that nothing follows a crash. */
record ExternalRunner(ServerRunner runner, ExternalServer external) implements Runner {

    @Override
    public ServerInfo server() {
        return runner.server();
    }

    /** If the server has not restarted and the fault does not recur, the cause was the network or an idle timeout. */
    @Override
    public Trace run(Script script) {
        return runner.run(script, () -> !external.hasRestarted());
    }

    @Override
    public Trace run(Script script, Care care) {
        return care == Care.PATIENT && !server().fidelity().isRedisDerived() ? runner.run(script, care) : run(script);
    }

    @Override
    public Exclusions exclusions(Expectation expectation, List<Profile> probed) {
        return new ExternalExclusions(server(), expectation, probed);
    }

    @Override
    public void close() {
        runner.close();
    }
}

package dev.xcheck.target.run;

import dev.xcheck.script.Script;
import dev.xcheck.script.Trace;
import dev.xcheck.target.Runner;
import dev.xcheck.target.ServerInfo;
import java.util.List;

/** Runs the scripts that migrate on the target's cluster, and all others on a server of its own. */
record ClusterRunner(Runner standalone, SharedCluster cluster) implements Runner {

    @Override
    public ServerInfo server() {
        return standalone.server();
    }

    @Override
    public Trace run(Script script) {
        return script.needsCluster() ? cluster.run(script) : standalone.run(script);
    }

    @Override
    public List<Trace> runSome(List<Script> scripts) {
        return scripts.get(0).needsCluster()
                ? Runner.super.runSome(scripts)
                : standalone.runSome(scripts.stream()
                        .takeWhile(script -> !script.needsCluster())
                        .toList());
    }

    @Override
    public void close() {
        standalone.close();
        cluster.leave(standalone);
    }
}

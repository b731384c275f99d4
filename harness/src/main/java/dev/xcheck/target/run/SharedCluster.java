package dev.xcheck.target.run;

import dev.xcheck.script.Script;
import dev.xcheck.script.Trace;
import dev.xcheck.target.Runner;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One cluster for all the runners of a target, since it takes seconds to form. It lasts from first need until the last of them closes. */
final class SharedCluster {
    private final Supplier<Runner> starter;
    private final Set<Runner> users = ConcurrentHashMap.newKeySet();
    private final AtomicReference<@Nullable Runner> nodes = new AtomicReference<>();

    SharedCluster(Supplier<Runner> starter) {
        this.starter = starter;
    }

    /** A runner that uses this cluster, and the other for all else. */
    Runner beside(Runner standalone) {
        users.add(standalone);
        return new ClusterRunner(standalone, this);
    }

    synchronized Trace run(Script script) {
        Runner started = nodes.get();
        if (started == null) {
            started = starter.get();
            nodes.set(started);
        }
        return started.run(script);
    }

    /** Does not wait for a script that is running, since a runner may be closed to cut that short. */
    void leave(Runner user) {
        if (users.remove(user) && users.isEmpty()) {
            Optional.ofNullable(nodes.getAndSet(null)).ifPresent(Runner::close);
        }
    }
}

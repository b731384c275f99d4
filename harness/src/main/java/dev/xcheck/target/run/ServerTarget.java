package dev.xcheck.target.run;

import static java.util.stream.Collectors.toSet;

import dev.xcheck.check.CheckKind;
import dev.xcheck.script.Capability;
import dev.xcheck.script.Script;
import dev.xcheck.target.NoServerException;
import dev.xcheck.target.Runner;
import dev.xcheck.target.ServerInfo;
import dev.xcheck.target.Target;
import dev.xcheck.target.launch.Launcher;
import dev.xcheck.target.resp.Pipelining;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A {@link Target} of real servers. The first that is started is probed for all of them. */
public final class ServerTarget implements Target {
    /** How long a server may take over one reply before it counts as hung; see {@link HangTimeout}. */
    public static final Duration TIMEOUT = Duration.ofSeconds(10);

    private final Launcher launcher;
    private final Optional<String> substitution;
    private final Function<ServerRunner, Runner> decorator;
    private Optional<Level> level = Optional.empty();
    private Set<Capability> observed = Capability.OBSERVERS;
    private final HangTimeout hangTimeout = new HangTimeout();
    private @Nullable ServerInfo info;
    /** By whether their scripts wait long, so that those hold up no others. */
    private final Map<Boolean, SharedRunner> clusters = new ConcurrentHashMap<>();

    public ServerTarget(Launcher launcher) {
        this(launcher, Optional.empty());
    }

    public ServerTarget(Launcher launcher, Optional<String> substitution) {
        this(
                launcher,
                substitution,
                runner -> runner.server().fidelity().isRedisDerived() ? runner : new PortableRunner(runner));
    }

    public ServerTarget(Launcher launcher, Optional<String> substitution, Function<ServerRunner, Runner> decorator) {
        this.decorator = decorator;
        this.launcher = launcher;
        this.substitution = substitution;
    }

    /** The launcher, once one of its servers has answered. Throws {@link IOException} with the reason if none does. */
    public static Launcher tried(Launcher launcher) throws IOException {
        try {
            ServerSession.start(launcher, TIMEOUT, Pipelining.PIPELINED).close();
            return launcher;
        } catch (NoServerException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    /**
     * The same servers for a run with these options.
     *
     * @param chosen the level, whatever they turn out to support
     * @param checks those that are to run, since to observe a side effect costs time
     */
    public ServerTarget at(Optional<Level> chosen, Set<CheckKind> checks) {
        ServerTarget target = new ServerTarget(launcher, substitution, decorator);
        target.level = chosen;
        target.observed = checks.stream()
                .filter(CheckKind::isOfSideEffect)
                .flatMap(check -> check.needs().stream())
                .collect(toSet());
        return target;
    }

    @Override
    public Runner open() {
        return open(Pipelining.PIPELINED, TIMEOUT);
    }

    /** As {@link #open()}, for benchmarks and tests. */
    public Runner open(Pipelining pipelining, Duration timeout) {
        Runner lasting = decorator.apply(
                new ServerRunner(launcher, timeout, hangTimeout, pipelining, observed, this::probeOnce));
        ServerInfo probed = lasting.server();
        // A takeover ends a process, and some bugs show only in one that has run many scripts.
        Runner standalone = new SharedRunner(
                        Script::hasTakeover,
                        () -> decorator.apply(new ServerRunner(
                                launcher, timeout, hangTimeout, pipelining, observed, runner -> probed)))
                .beside(lasting);
        return probed.missing().containsKey(Capability.CLUSTER)
                ? standalone
                : cluster(true, probed, timeout)
                        .beside(cluster(false, probed, timeout).beside(standalone));
    }

    /**
     * A cluster serves all runners, since it takes seconds to form. No side effects are observed there: a node does not
     * pass on the message that marks the end of a step.
     */
    private SharedRunner cluster(boolean forWaits, ServerInfo probed, Duration timeout) {
        return clusters.computeIfAbsent(forWaits, unformed -> {
            Launcher nodes = launcher.inCluster(
                            probed.missing().containsKey(Capability.SLOT_STATS)
                                    ? List.of()
                                    : ClusterNodes.SLOT_STATS_FLAGS)
                    .orElseThrow();
            return new SharedRunner(
                    script -> script.needsCluster() && script.waitsLong() == forWaits,
                    () -> new ServerRunner(
                            nodes, timeout, hangTimeout, Pipelining.PIPELINED, Set.of(), runner -> probed));
        });
    }

    @Override
    public int maxRunners() {
        return launcher.maxServers();
    }

    public Launcher launcher() {
        return launcher;
    }

    private synchronized ServerInfo probeOnce(ServerRunner runner) {
        if (info == null) {
            info = CapabilityProbe.of(runner, launcher, substitution, level);
        }
        return info;
    }
}

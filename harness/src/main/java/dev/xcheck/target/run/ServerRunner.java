package dev.xcheck.target.run;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toSet;

import dev.xcheck.check.Fidelity;
import dev.xcheck.check.PortableFidelity;
import dev.xcheck.script.Capability;
import dev.xcheck.script.Script;
import dev.xcheck.script.StateQueries;
import dev.xcheck.script.Trace;
import dev.xcheck.target.Care;
import dev.xcheck.target.NoServerException;
import dev.xcheck.target.Restrictions;
import dev.xcheck.target.Runner;
import dev.xcheck.target.ServerInfo;
import dev.xcheck.target.launch.Launcher;
import dev.xcheck.target.launch.ServerHandle;
import dev.xcheck.target.launch.ShutdownHook;
import dev.xcheck.target.resp.Pipelining;
import dev.xcheck.target.resp.Polling;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs scripts on one server at a time. After a fault it starts another, and finds the step to blame. */
public final class ServerRunner implements Runner {
    /** Ctrl-C reaches a server in xcheck's process group a moment before the JVM begins to shut down. */
    private static final Duration SIGNAL_DELAY = Duration.ofSeconds(1);

    private static final int RESTART_ATTEMPTS = 3;

    private final Launcher launcher;
    private final Duration timeout;
    private final HangTimeout hangTimeout;
    private final Pipelining pipelining;
    private final LeakProbe leaks;
    private final ServerInfo info;
    private Map<String, String> fixedParameters = Map.of();
    private volatile @Nullable ServerSet servers;
    private volatile boolean closed;
    private boolean hasStarted;
    /** The side effects to observe. A probe's trial has its own. */
    private Set<Capability> observed = Set.of();

    /** @param probe finds out what the server is, and may use the runner for that */
    ServerRunner(
            Launcher launcher,
            Duration timeout,
            HangTimeout hangTimeout,
            Pipelining pipelining,
            Set<Capability> wanted,
            Function<ServerRunner, ServerInfo> probe) {
        this.hangTimeout = hangTimeout;
        this.launcher = launcher;
        this.timeout = timeout;
        this.pipelining = pipelining;
        this.leaks = new LeakProbe(() -> start(Pipelining.PIPELINED));
        try {
            servers(pipelining);
            info = probe.apply(this);
            observed = wanted.stream().filter(not(info.missing()::containsKey)).collect(toSet());
            fixedParameters = info.restrictions().nodeLimits().orElse(Map.of());
        } catch (RuntimeException e) {
            discard();
            throw e;
        }
    }

    @Override
    public ServerInfo server() {
        return info;
    }

    @Override
    public Trace run(Script script) {
        return withLeaks(List.of(run(script, () -> false))).get(0);
    }

    private List<Trace> withLeaks(List<Trace> traces) {
        if (!observed.contains(Capability.MEMORY) || endsInFault(traces)) {
            return traces;
        }
        List<Trace> probed = leaks.probe(traces);
        if (endsInFault(probed)) {
            awaitSignal();
        }
        return probed;
    }

    /**
     * At the portable level one run blames a fault on its step, since each reply is awaited before the next is sent.
     */
    @Override
    public Trace run(Script script, Care care) {
        return info.fidelity() instanceof PortableFidelity portable
                ? attempt(pipelining, used -> List.of(PortableExecution.run(used, script, portable, care)))
                        .get(0)
                        .trace()
                : run(script);
    }

    Optional<ServerHandle> current() {
        return Optional.ofNullable(servers).map(running -> running.primary().server());
    }

    @Override
    public List<Trace> runSome(List<Script> scripts) {
        if (scripts.size() == 1) {
            return Runner.super.runSome(scripts);
        }
        List<Trace> together = attempt(scripts, info.fidelity(), pipelining).stream()
                .map(ScriptExecution.Outcome::trace)
                .toList();
        if (!endsInFault(together)) {
            return withLeaks(together);
        }
        List<Trace> apart = runUntilFault(scripts);
        if (endsInFault(apart) && !wouldHide(together.get(together.size() - 1), apart.get(apart.size() - 1))) {
            return apart;
        }
        awaitSignal();
        return together;
    }

    /** Finds the script to blame: a crash loses the replies to those before it too. */
    private List<Trace> runUntilFault(List<Script> scripts) {
        List<Trace> traces = new ArrayList<>();
        try {
            while (traces.size() < scripts.size() && !endsInFault(traces)) {
                traces.add(run(scripts.get(traces.size())));
            }
            return traces;
        } catch (NoServerException e) {
            return List.of();
        }
    }

    private static boolean endsInFault(List<Trace> traces) {
        return !traces.isEmpty() && traces.get(traces.size() - 1).fault().isPresent();
    }

    /** {@code survived} tells whether the server outlived a fault, which may then be the network's. */
    public Trace run(Script script, BooleanSupplier survived) {
        ScriptExecution.Outcome first = attempt(script, info.fidelity(), pipelining);
        if (first.blameIsExact()) {
            return first.trace();
        }
        Optional<ScriptExecution.Outcome> second = replay(script);
        Optional<ScriptExecution.Outcome> recurrence =
                second.filter(again -> again.cause().isPresent());
        if (second.isPresent() && recurrence.isEmpty() && survived.getAsBoolean()) {
            return second.get().trace();
        }
        if (!recurrence.flatMap(ScriptExecution.Outcome::cause).equals(first.cause())) {
            awaitSignal();
        }
        return recurrence
                .filter(again -> !wouldHide(first.trace(), again.trace()))
                .orElse(first)
                .trace();
    }

    /**
     * Whether the server died in a step, and the second run came only to a copy that failed, which may be a known
     * defect.
     */
    private static boolean wouldHide(Trace first, Trace second) {
        Trace.Fault earlier = first.fault().orElseThrow();
        Trace.Fault later = second.fault().orElseThrow();
        return earlier.roundTrip().isEmpty()
                && (earlier.kind() == Trace.Fault.Kind.CRASH || earlier.kind() == Trace.Fault.Kind.ASSERTION)
                && later.roundTrip().isPresent()
                && later.kind() == Trace.Fault.Kind.CRASH
                && !later.cause().equals(earlier.cause());
    }

    /** A fault that does not recur may be the work of Ctrl-C. */
    private void awaitSignal() {
        Polling.until(SIGNAL_DELAY, this::isStopping);
        checkNotStopping();
    }

    /** Runs the script a command at a time on a new server. Empty if none starts, which the next run reports. */
    private Optional<ScriptExecution.Outcome> replay(Script script) {
        discard();
        try {
            return Optional.of(attempt(script, info.fidelity(), Pipelining.ONE_BY_ONE));
        } catch (NoServerException e) {
            return Optional.empty();
        } finally {
            discard();
        }
    }

    /** One run, with no replay. Unless it ends well, the server is not used again. */
    ScriptExecution.Outcome attempt(Script script, Fidelity fidelity, Pipelining chosen) {
        return attempt(List.of(script), fidelity, chosen).get(0);
    }

    /** Until the probe is over, later attempts observe these side effects. */
    void observe(Set<Capability> effects) {
        observed = effects;
    }

    private List<ScriptExecution.Outcome> attempt(List<Script> scripts, Fidelity fidelity, Pipelining chosen) {
        return attempt(
                chosen,
                used -> fidelity instanceof PortableFidelity portable
                        ? List.of(PortableExecution.run(used, scripts.get(0), portable, Care.USUAL))
                        : ScriptExecution.runAll(scripts.stream()
                                .map(script ->
                                        new ScriptExecution(used, script, chosen, observed, StateQueries.XINFO_FULL))
                                .toList()));
    }

    private List<ScriptExecution.Outcome> attempt(
            Pipelining chosen, Function<ServerSet, List<ScriptExecution.Outcome>> work) {
        checkNotStopping();
        ServerSet used = servers(chosen);
        used.primary().parameters().assume(fixedParameters);
        boolean reusable = false;
        try {
            List<ScriptExecution.Outcome> outcomes = work.apply(used);
            reusable = outcomes.get(outcomes.size() - 1).cause().isEmpty();
            hangTimeout.note(outcomes.get(outcomes.size() - 1).trace());
            if (!reusable) {
                checkNotStopping();
            }
            return outcomes;
        } finally {
            if (!reusable || closed || used.hasManyAbandonedReaders()) {
                servers = null;
                // Also after a close by another thread, since this run may have started a server since.
                used.close();
            }
        }
    }

    ServerSession session() {
        return servers(pipelining).primary();
    }

    private ServerSet servers(Pipelining chosen) {
        ServerSet current = servers;
        if (current == null) {
            current = start(chosen);
            servers = current;
        }
        return current;
    }

    /** A server of xcheck's own that has started once is worth another try. */
    private ServerSet start(Pipelining chosen) {
        for (int attempt = 1; ; attempt++) {
            try {
                ServerSet started = new ServerSet(launcher, hangTimeout.timeout(timeout), chosen);
                hasStarted = true;
                return started;
            } catch (NoServerException e) {
                if (!hasStarted
                        || attempt == RESTART_ATTEMPTS
                        || isStopping()
                        || launcher.restrictions().ownership() != Restrictions.Ownership.STARTED) {
                    throw e;
                }
            }
        }
    }

    private boolean isStopping() {
        return closed || ShutdownHook.begun() || Thread.currentThread().isInterrupted();
    }

    private void checkNotStopping() {
        if (isStopping()) {
            throw new NoServerException("interrupted");
        }
    }

    @Override
    public Optional<Trace.Fault> shutDown() {
        ServerSet current = servers;
        try {
            return current == null || launcher.restrictions().ownership() != Restrictions.Ownership.STARTED
                    ? Optional.empty()
                    : new CrashAnalyzer(current).atExit();
        } finally {
            discard();
        }
    }

    @Override
    public Trace runAndDiscard(Script script, Care care) {
        try {
            return run(script, () -> false);
        } finally {
            discard();
        }
    }

    synchronized void discard() {
        ServerSet current = servers;
        servers = null;
        if (current != null) {
            current.close();
        }
    }

    /** Another thread may call this, to cut a run short. */
    @Override
    public void close() {
        closed = true;
        discard();
        leaks.close();
    }
}

package dev.xcheck.target;

import dev.xcheck.cases.Expectation;
import dev.xcheck.check.Suppressions;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Trigger;
import dev.xcheck.script.Script;
import dev.xcheck.script.Trace;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A target's servers, each used by one thread at a time. All but the first start on demand. */
public final class ServerPool implements AutoCloseable {
    /** A wait costs no CPU, so scripts that wait long have servers of their own, and hold up no others. */
    private static final int SERVERS_FOR_WAITS = 4;

    /** Servers of which only so many may be in use at once. */
    private record Servers(Semaphore turns, Queue<Runner> idle) {
        Servers(int most) {
            this(new Semaphore(most, true), new ConcurrentLinkedQueue<>());
        }
    }

    private final Target target;
    private final String label;
    private final Runner first;
    private final Servers usual;
    private final Servers forWaits;

    /** All runners share one cluster, whose nodes take a tenth of a second to agree on anything. */
    private final Servers forCluster;

    private final AtomicReference<@Nullable String> stopped;

    private volatile ScriptAdapter adapter;

    /** The defects of this release that damage a whole server, and that a strict run lets scripts set off. */
    private volatile TriggerGuard damaging = TriggerGuard.NONE;

    /**
     * Starts the first server.
     *
     * @param label what follows a message about these servers, to tell them from others
     * @param stopped why work has ended early, once it has
     */
    ServerPool(Target target, int jobs, String label, AtomicReference<@Nullable String> stopped) {
        this.target = target;
        this.label = label;
        this.stopped = stopped;
        first = target.open();
        usual = new Servers(Math.min(jobs, target.maxRunners()));
        // Another implementation may be costly to start, or able to run only as many times at once as --jobs says.
        boolean hasSpare = first.server().fidelity().isRedisDerived() && target.maxRunners() - jobs > SERVERS_FOR_WAITS;
        forWaits = hasSpare ? new Servers(SERVERS_FOR_WAITS) : usual;
        forCluster = hasSpare ? new Servers(1) : usual;
        adapter = adapter(new Expectation(false, Optional.empty(), List.of()), List.of());
        usual.idle().add(first);
    }

    public ServerInfo server() {
        return first.server();
    }

    public ScriptAdapter adapter() {
        return adapter;
    }

    /** From now on, drops the steps known to harm an external server with this profile. */
    public void protect(Expectation expectation, List<Profile> probed) {
        adapter = adapter(expectation, probed);
        damaging = TriggerGuard.againstCorruption(
                expectation.cases().stream()
                        .filter(stored -> !expectation.mayExcuse(stored.id())
                                && stored.corruption()
                                        .filter(Trigger::harmsOneKey)
                                        .isEmpty())
                        .toList(),
                List.of(server().release()),
                Profile.of(server().release()));
    }

    private ScriptAdapter adapter(Expectation expectation, List<Profile> probed) {
        return new ScriptAdapter(first.server(), first.exclusions(expectation, probed));
    }

    String labelled(String message) {
        return message + label;
    }

    /**
     * Runs a script on an idle server. The trace holds the script as it was adapted to that server. Empty if it cannot
     * run, and once work has been stopped or the server lost.
     */
    public Optional<Trace> run(Script script) {
        return adapter.adapt(script, new Suppressions()).flatMap(adapted -> runAdapted(adapted, Care.USUAL, false));
    }

    /** @param unused whether the server must be one that has done nothing else */
    Optional<Trace> runAdapted(Script script, Care care, boolean unused) {
        return use(
                script,
                unused,
                runner -> damages(script) ? runner.runAndDiscard(script, care) : runner.run(script, care));
    }

    /** See {@link Runner#runSome}. Empty once work has stopped. */
    List<Trace> runSome(List<Script> adapted) {
        Script next = adapted.get(0);
        if (damages(next)) {
            return runAdapted(next, Care.USUAL, false).stream().toList();
        }
        Servers servers = serversFor(next);
        List<Script> together = adapted.stream()
                .takeWhile(script -> serversFor(script).equals(servers) && !damages(script))
                .toList();
        return use(next, false, runner -> runner.runSome(together)).orElse(List.of());
    }

    /** A server that survives such a script could die in a later one, which would be blamed. */
    private boolean damages(Script script) {
        return damaging.setOffBy(script).isPresent();
    }

    private Servers serversFor(Script script) {
        return script.waitsLong() ? forWaits : script.needsCluster() ? forCluster : usual;
    }

    /**
     * Does the work on the next free server for such a script, or on an unused one. Empty if work has been stopped by
     * then.
     */
    private <T> Optional<T> use(Script script, boolean unused, Function<Runner, T> work) {
        Servers servers = serversFor(script);
        servers.turns().acquireUninterruptibly();
        try {
            if (stopped.get() != null) {
                return Optional.empty();
            }
            Runner runner = take(servers, unused);
            try {
                return Optional.of(work.apply(runner));
            } finally {
                servers.idle().add(runner);
            }
        } catch (NoServerException e) {
            stopped.compareAndSet(null, e.getMessage() + label);
            return Optional.empty();
        } finally {
            servers.turns().release();
        }
    }

    /** See {@link Runner#shutDown}. No server may be in use. */
    public List<Trace.Fault> shutDown() {
        return idle().flatMap(runner -> runner.shutDown().stream()).toList();
    }

    private Stream<Runner> idle() {
        return Stream.of(usual, forWaits, forCluster).distinct().flatMap(servers -> servers.idle().stream());
    }

    private Runner take(Servers servers, boolean unused) {
        Runner open = servers.idle().poll();
        if (open != null && unused) {
            open.close();
        }
        return open == null || unused ? target.open() : open;
    }

    @Override
    public void close() {
        idle().forEach(Runner::close);
    }
}

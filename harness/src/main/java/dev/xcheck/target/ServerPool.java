package dev.xcheck.target;

import dev.xcheck.cases.Expectation;
import dev.xcheck.check.Suppressions;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.script.Script;
import dev.xcheck.script.Trace;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A target's servers, each used by one thread at a time. All but the first start on demand. */
public final class ServerPool implements AutoCloseable {

    private final Target target;
    private final String label;
    private final Runner first;
    private final Semaphore turns;
    private final AtomicReference<@Nullable String> stopped;
    private final Queue<Runner> idle = new ConcurrentLinkedQueue<>();
    private volatile ScriptAdapter adapter;

    /**
     * Starts the first server.
     *
     * @param label what follows a message about these servers, to tell them from others
     * @param stopped why work has ended early, once it has
     */
    ServerPool(Target target, int most, String label, AtomicReference<@Nullable String> stopped) {
        this.target = target;
        this.label = label;
        this.stopped = stopped;
        turns = new Semaphore(most);
        first = target.open();
        adapter = adapter(new Expectation(false, Optional.empty(), List.of()), List.of());
        idle.add(first);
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
        return adapter.adapt(script, new Suppressions()).flatMap(adapted -> use(false, runner -> runner.run(adapted)));
    }

    /** Does the work on the next free server, or on an unused one. Empty if work has been stopped by then. */
    <T> Optional<T> use(boolean unused, Function<Runner, T> work) {
        turns.acquireUninterruptibly();
        try {
            if (stopped.get() != null) {
                return Optional.empty();
            }
            Runner runner = take(unused);
            try {
                return Optional.of(work.apply(runner));
            } finally {
                idle.add(runner);
            }
        } catch (NoServerException e) {
            stopped.compareAndSet(null, e.getMessage() + label);
            return Optional.empty();
        } finally {
            turns.release();
        }
    }

    /** See {@link Runner#shutDown}. No server may be in use. */
    public List<Trace.Fault> shutDown() {
        return idle.stream().flatMap(runner -> runner.shutDown().stream()).toList();
    }

    private Runner take(boolean unused) {
        Runner open = idle.poll();
        if (open != null && unused) {
            open.close();
        }
        return open == null || unused ? target.open() : open;
    }

    @Override
    public void close() {
        idle.forEach(Runner::close);
    }
}

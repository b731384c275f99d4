package dev.xcheck.target;

import dev.xcheck.script.Level;
import dev.xcheck.script.Script;
import dev.xcheck.script.Trace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs scripts on one server at a time. After a fault it starts another, and finds the step to blame. */
final class ServerRunner implements Runner {
    /** Ctrl-C reaches a server in xcheck's process group a moment before the JVM begins to shut down. */
    private static final Duration SIGNAL_DELAY = Duration.ofSeconds(1);

    private final Launcher launcher;
    private final Duration timeout;
    private final Patience patience;
    private final Pipelining pace;
    private final ServerInfo info;
    private Map<String, String> fixedParameters = Map.of();
    private volatile @Nullable Rig rig;
    private volatile boolean closed;

    /** @param survey finds out what the server is, and may use the runner for that */
    ServerRunner(
            Launcher launcher,
            Duration timeout,
            Patience patience,
            Pipelining pace,
            Function<ServerRunner, ServerInfo> survey) {
        this.patience = patience;
        this.launcher = launcher;
        this.timeout = timeout;
        this.pace = pace;
        try {
            rig(pace);
            info = survey.apply(this);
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
        if (info.level() == Level.EXACT) {
            return runAndBlame(script);
        }
        try (Deathwatch unused = new Deathwatch(
                () -> Optional.ofNullable(rig).map(current -> current.primary().server()))) {
            return runAndBlame(script);
        }
    }

    /** A server that is someone else's, or slow to die, is never sent a script before it has survived the last. */
    @Override
    public List<Trace> runSome(List<Script> scripts) {
        if (scripts.size() == 1
                || info.level() != Level.EXACT
                || info.restrictions().tenure() != Restrictions.Tenure.STARTED) {
            return Runner.super.runSome(scripts);
        }
        List<Trace> together = attempt(scripts, Level.EXACT, pace).stream()
                .map(Execution.Outcome::trace)
                .toList();
        if (!endsInFault(together)) {
            return together;
        }
        List<Trace> apart = runUntilFault(scripts);
        if (endsInFault(apart)) {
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

    @Override
    public Trace runForReport(Script script) {
        discard();
        return replay(script).map(Execution.Outcome::trace).orElseGet(() -> run(script));
    }

    private Trace runAndBlame(Script script) {
        Execution.Outcome first = attempt(script, info.level(), pace);
        if (first.blameIsExact()) {
            return first.trace();
        }
        Optional<Execution.Outcome> second = replay(script);
        Optional<Execution.Outcome> recurrence =
                second.filter(again -> again.cause().isPresent());
        if (second.isPresent() && recurrence.isEmpty() && launcher.gaveTheSameProcessAgain()) {
            // The server lived through it, so what failed was the network, or a timeout for idle clients.
            return second.get().trace();
        }
        if (!recurrence.flatMap(Execution.Outcome::cause).equals(first.cause())) {
            awaitSignal();
        }
        return recurrence.orElse(first).trace();
    }

    /** A fault that does not recur may be the work of Ctrl-C. */
    private void awaitSignal() {
        Waiting.until(SIGNAL_DELAY, this::isStopping);
        checkNotStopping();
    }

    /** With no server to replay on, the fault is still reported. It is the next run that fails for want of one. */
    private Optional<Execution.Outcome> replay(Script script) {
        try {
            return Optional.of(attempt(script, info.level(), Pipelining.ONE_BY_ONE));
        } catch (NoServerException e) {
            return Optional.empty();
        } finally {
            discard();
        }
    }

    /** One run, with no replay. Unless it ends well, the server is not used again. */
    Execution.Outcome attempt(Script script, Level level, Pipelining chosen) {
        return attempt(List.of(script), level, chosen).get(0);
    }

    private List<Execution.Outcome> attempt(List<Script> scripts, Level level, Pipelining chosen) {
        checkNotStopping();
        Rig used = rig(chosen);
        used.primary().parameters().assume(fixedParameters);
        boolean reusable = false;
        try {
            List<Execution.Outcome> outcomes = Execution.runAll(scripts.stream()
                    .map(script -> new Execution(used, script, level, chosen))
                    .toList());
            reusable = outcomes.get(outcomes.size() - 1).cause().isEmpty();
            patience.note(outcomes.get(outcomes.size() - 1).trace());
            if (!reusable) {
                checkNotStopping();
            }
            return outcomes;
        } finally {
            if (!reusable || closed) {
                rig = null;
                // Also after a close by another thread, since this run may have started a server since.
                used.close();
            }
        }
    }

    Session session() {
        return rig(pace).primary();
    }

    private Rig rig(Pipelining chosen) {
        Rig current = rig;
        if (current == null) {
            current = new Rig(launcher, patience.timeout(timeout), chosen);
            rig = current;
        }
        return current;
    }

    private boolean isStopping() {
        return closed || Shutdown.begun() || Thread.currentThread().isInterrupted();
    }

    private void checkNotStopping() {
        if (isStopping()) {
            throw new NoServerException("interrupted");
        }
    }

    private synchronized void discard() {
        Rig current = rig;
        rig = null;
        if (current != null) {
            current.close();
        }
    }

    /** Another thread may call this, to cut a run short. */
    @Override
    public void close() {
        closed = true;
        discard();
    }
}

package dev.xcheck.target;

import dev.xcheck.script.Level;
import dev.xcheck.script.Script;
import dev.xcheck.script.Trace;
import java.time.Duration;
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
    private final Pace pace;
    private final ServerInfo info;
    private Map<String, String> fixedParameters = Map.of();
    private volatile @Nullable Rig rig;
    private volatile boolean closed;

    /** @param survey finds out what the server is, and may use the runner for that */
    ServerRunner(Launcher launcher, Duration timeout, Pace pace, Function<ServerRunner, ServerInfo> survey) {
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
            Waiting.until(SIGNAL_DELAY, this::isStopping);
            checkNotStopping();
        }
        return recurrence.orElse(first).trace();
    }

    /** With no server to replay on, the fault is still reported. It is the next run that fails for want of one. */
    private Optional<Execution.Outcome> replay(Script script) {
        try {
            return Optional.of(attempt(script, info.level(), Pace.ONE_BY_ONE));
        } catch (NoServerException e) {
            return Optional.empty();
        } finally {
            discard();
        }
    }

    /** One run, with no replay. Unless it ends well, the server is not used again. */
    Execution.Outcome attempt(Script script, Level level, Pace chosen) {
        checkNotStopping();
        Rig used = rig(chosen);
        used.primary().parameters().assume(fixedParameters);
        boolean reusable = false;
        try {
            Execution.Outcome outcome = new Execution(used, script, level, chosen).run();
            reusable = outcome.trace().fault().isEmpty();
            if (!reusable) {
                checkNotStopping();
            }
            return outcome;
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

    private Rig rig(Pace chosen) {
        Rig current = rig;
        if (current == null) {
            current = new Rig(launcher, timeout, chosen);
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

package dev.xcheck.cli;

import dev.xcheck.result.RunResult;
import dev.xcheck.target.Workers;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** On Ctrl-C, stops the run and holds the JVM's exit until the servers are gone and the reports written. */
final class Interruption implements AutoCloseable {
    private static final int PATIENCE_SECONDS = 30;

    private final CountDownLatch concluded = new CountDownLatch(1);
    private final Thread hook = new Thread(this::interrupt, "xcheck-interruption");
    private volatile @Nullable Workers workers;
    private volatile boolean interrupted;

    Interruption() {
        Runtime.getRuntime().addShutdownHook(hook);
    }

    void stops(Workers started) {
        workers = started;
    }

    /** Marks the run as interrupted if it was: the signal may have reached a server first, and looked like a crash. */
    RunResult mark(RunResult run) {
        return interrupted ? run.asInterrupted() : run;
    }

    private void interrupt() {
        interrupted = true;
        Workers running = workers;
        if (running == null) {
            return;
        }
        running.stop("interrupted");
        try {
            boolean unused = concluded.await(PATIENCE_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() {
        concluded.countDown();
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException shuttingDown) {
            // The JVM is shutting down, and the hook has just been released.
        }
    }
}

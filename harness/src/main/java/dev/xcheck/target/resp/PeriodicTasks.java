package dev.xcheck.target.resp;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;

/** Runs short checks again and again in the background, on threads that keep no JVM alive. */
public final class PeriodicTasks {
    /** Two, so that ending a server holds up no time limit. */
    private static final ScheduledExecutorService THREADS = new ScheduledThreadPoolExecutor(2, task -> {
        Thread thread = new Thread(task, "xcheck-ticker");
        thread.setDaemon(true);
        return thread;
    });

    private PeriodicTasks() {}

    public static Future<?> every(long millis, Runnable check) {
        return THREADS.scheduleWithFixedDelay(check, millis, millis, MILLISECONDS);
    }
}

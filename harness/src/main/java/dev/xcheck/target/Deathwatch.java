package dev.xcheck.target;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.function.Supplier;

/**
 * Ends a server as soon as it has logged that it is crashing. Some take seconds to put names to their stack, with
 * their sockets open, and shrinking a crash takes dozens of crashes.
 */
final class Deathwatch implements AutoCloseable {
    private static final int PERIOD_MILLIS = 40;
    private static final ScheduledExecutorService WATCHER = new ScheduledThreadPoolExecutor(1, task -> {
        Thread thread = new Thread(task, "xcheck-deathwatch");
        thread.setDaemon(true);
        return thread;
    });

    private final Future<?> watch;

    Deathwatch(Supplier<Optional<Server>> current) {
        watch = WATCHER.scheduleWithFixedDelay(
                () -> current.get().ifPresent(Server::endIfCrashing), PERIOD_MILLIS, PERIOD_MILLIS, MILLISECONDS);
    }

    @Override
    public void close() {
        watch.cancel(false);
    }
}

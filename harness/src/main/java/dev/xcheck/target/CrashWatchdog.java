package dev.xcheck.target;

import java.util.Optional;
import java.util.concurrent.Future;
import java.util.function.Supplier;

/**
 * Ends a server as soon as it has logged that it is crashing. Some take seconds to put names to their stack, with
 * their sockets open, and shrinking a crash takes dozens of crashes.
 */
final class CrashWatchdog implements AutoCloseable {
    private static final int PERIOD_MILLIS = 40;

    private final Future<?> watch;

    CrashWatchdog(Supplier<Optional<ServerHandle>> current) {
        watch = PeriodicTasks.every(PERIOD_MILLIS, () -> current.get().ifPresent(ServerHandle::endIfCrashing));
    }

    @Override
    public void close() {
        watch.cancel(false);
    }
}

package dev.xcheck.target.resp;

import dev.xcheck.target.NoServerException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Waits that have an end, and that an interrupt cuts short with {@link NoServerException}. */
public final class Polling {
    private static final long SHORTEST_PAUSE_NANOS = 50_000;

    private Polling() {}

    /** Whether the condition came true in time. It is asked less often as time passes, and once more at the end. */
    public static boolean until(Duration limit, BooleanSupplier condition) {
        long start = System.nanoTime();
        for (long waited = 0; !condition.getAsBoolean(); waited = System.nanoTime() - start) {
            if (waited >= limit.toNanos()) {
                return false;
            }
            LockSupport.parkNanos(Math.min(SHORTEST_PAUSE_NANOS + waited / 8, limit.toNanos() - waited));
            if (Thread.currentThread().isInterrupted()) {
                throw new NoServerException("interrupted");
            }
        }
        return true;
    }

    /** As {@link #until}, where the server is at fault if time runs out. */
    public static void orHang(Duration limit, String complaint, BooleanSupplier condition) {
        if (!until(limit, condition)) {
            throw new ServerFaultException(ServerFaultException.Kind.SILENT, complaint);
        }
    }

    public static void sleep(Duration time) {
        until(time, () -> false);
    }
}

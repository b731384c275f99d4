package dev.xcheck.campaign;

import dev.xcheck.target.Runner;
import dev.xcheck.target.Target;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/** A target's servers, each of which is one thread's at a time. All but the first start when there is work for them. */
final class ServerPool implements AutoCloseable {
    private final Target target;
    private final Semaphore turns;
    private final BooleanSupplier stopped;
    private final Queue<Runner> idle = new ConcurrentLinkedQueue<>();

    ServerPool(Target target, Runner first, int most, BooleanSupplier stopped) {
        this.stopped = stopped;
        this.target = target;
        this.turns = new Semaphore(most);
        idle.add(first);
    }

    /**
     * Waits for a server, and does the work on it. Empty if work has been stopped by then.
     *
     * @param unused whether it must be one that has done nothing else
     */
    <T> Optional<T> use(boolean unused, Function<Runner, T> work) {
        turns.acquireUninterruptibly();
        try {
            if (stopped.getAsBoolean()) {
                return Optional.empty();
            }
            Runner runner = take(unused);
            try {
                return Optional.of(work.apply(runner));
            } finally {
                idle.add(runner);
            }
        } finally {
            turns.release();
        }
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

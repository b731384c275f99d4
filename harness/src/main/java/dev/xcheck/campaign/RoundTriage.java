package dev.xcheck.campaign;

import dev.xcheck.target.Tasks;
import dev.xcheck.target.resp.Polling;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Triages each round before the next, but leaves one slow triage at a time running beside the later rounds. A single
 * long shrink could else use up a run's time. More than one would pile up on a server that fails in many ways.
 */
final class RoundTriage implements AutoCloseable {
    private final Tasks beside = new Tasks(1);
    private final AtomicBoolean busy = new AtomicBoolean();
    private final Optional<Duration> longestWait;

    /** @param longestWait after which a triage counts as slow; empty to wait for each */
    RoundTriage(Optional<Duration> longestWait) {
        this.longestWait = longestWait;
    }

    void run(Runnable triage) {
        if (longestWait.isEmpty() || busy.getAndSet(true)) {
            triage.run();
            return;
        }
        beside.start(() -> {
            triage.run();
            busy.set(false);
        });
        Polling.until(longestWait.get(), () -> !busy.get());
    }

    /** Waits for the slow triage, and throws what it has thrown. */
    @Override
    public void close() {
        beside.close();
    }
}

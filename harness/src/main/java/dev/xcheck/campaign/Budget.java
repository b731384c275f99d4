package dev.xcheck.campaign;

import java.time.Duration;
import java.util.Optional;

/** How much to generate: until the time or the number of scripts, over all shards, is reached. */
public record Budget(long seed, long scripts, Optional<Duration> time) {
    /** Sized so that a gate takes well under half a minute on two cores. */
    private static final int GATE_SCRIPTS = 2_000;

    public static final Budget GATE = new Budget(1, GATE_SCRIPTS, Optional.empty());

    static final Budget NONE = new Budget(0, 0, Optional.empty());

    boolean isOver(double seconds) {
        return time.filter(limit -> seconds * 1000 >= limit.toMillis()).isPresent();
    }
}

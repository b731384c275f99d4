package dev.xcheck.campaign;

import dev.xcheck.check.Fidelity;
import java.time.Duration;
import java.util.Optional;

/**
 * How much to generate: until the time or the number of scripts, over all shards, is reached.
 *
 * @param portableScripts the number at the portable level
 */
public record Budget(long seed, long scripts, long portableScripts, Optional<Duration> time) {
    /** Sized so that a gate takes under a minute on two cores. */
    private static final int GATE_SCRIPTS = 2_000;

    /** Sized so that a fake in a scripting language has its baseline within three minutes. */
    private static final int PORTABLE_GATE_SCRIPTS = 256;

    public static final Budget GATE = new Budget(1, GATE_SCRIPTS, PORTABLE_GATE_SCRIPTS, Optional.empty());

    static final Budget NONE = new Budget(0, 0, Optional.empty());

    public Budget(long seed, long scripts, Optional<Duration> time) {
        this(seed, scripts, scripts, time);
    }

    public Budget withSeed(long changed) {
        return new Budget(changed, scripts, portableScripts, time);
    }

    public Budget withScripts(long count) {
        return new Budget(seed, count, time);
    }

    Budget at(Fidelity fidelity) {
        return withScripts(fidelity.isRedisDerived() ? scripts : portableScripts);
    }

    boolean isOver(double seconds) {
        return time.filter(limit -> seconds * 1000 >= limit.toMillis()).isPresent();
    }
}

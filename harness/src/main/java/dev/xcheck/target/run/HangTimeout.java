package dev.xcheck.target.run;

import dev.xcheck.script.Trace;
import java.time.Duration;

/**
 * How long to wait for a silent server. Only waiting tells a slow machine from a hung server, so the first silence gets
 * several times the limit. After a real hang the limit is short, since shrinking repeats it often.
 */
final class HangTimeout {
    private static final int FIRST_SILENCE_FACTOR = 6;

    private volatile boolean wasStuck;

    Duration timeout(Duration limit) {
        return wasStuck ? limit : limit.multipliedBy(FIRST_SILENCE_FACTOR);
    }

    void note(Trace trace) {
        if (trace.hangs()) {
            wasStuck = true;
        }
    }
}

package dev.xcheck.generate.builder;

import dev.xcheck.script.Capability;

/** What a script uses of clients and of the clock. */
public enum ClientMode {
    /** One client, and nothing that depends on the clock. */
    PLAIN,
    /** Several clients, which block until they are served or released. */
    BLOCKING,
    /** IDs from the clock, and idle times of a few milliseconds. */
    LIVE,
    /** Several clients, whose waits run out in real time. */
    TIMEOUTS,

    /** The same, and the server's timer may serve those that are blocked with CLAIM. */
    TIMERS;

    public static ClientMode draw(Plan plan, Rng rng) {
        if (plan.can(Capability.BLOCKING)
                && rng.percent(!plan.can(Capability.PROMPT_READS) ? 1 : plan.portable() ? 14 : 8)) {
            return BLOCKING;
        }
        return plan.liveClock() && rng.percent(3) ? LIVE : PLAIN;
    }

    public boolean hasSeveralClients() {
        return this == BLOCKING || timesOut();
    }

    public boolean isLive() {
        return this == LIVE || timesOut();
    }

    boolean timesOut() {
        return this == TIMEOUTS || this == TIMERS;
    }
}

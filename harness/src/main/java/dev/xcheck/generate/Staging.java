package dev.xcheck.generate;

import dev.xcheck.script.Ability;

/** What a script uses of clients and of the clock. */
enum Staging {
    /** One client, and a course that does not depend on the clock. */
    PLAIN,
    /** Several clients, which block until they are served or released. */
    CROWD,
    /** IDs from the clock, and idle times of a few milliseconds. */
    LIVE,
    /** Several clients, whose waits run out in real time. */
    TIMEOUTS;

    static Staging draw(Plan plan, Dice dice) {
        if (plan.can(Ability.BLOCKING) && dice.percent(8)) {
            return CROWD;
        }
        return plan.liveClock() && dice.percent(3) ? LIVE : PLAIN;
    }

    boolean isCrowded() {
        return this == CROWD || this == TIMEOUTS;
    }

    boolean isLive() {
        return this == LIVE || this == TIMEOUTS;
    }
}

package dev.xcheck.check;

import java.util.List;

/** The room that a server is given to differ from the model. */
public enum Latitude {
    /** A release that the model covers. */
    NONE,
    /** The same, with a clock that runs on within a step: a stored time is held only to the step's bracket. */
    CLOCK,
    /** A release newer than the model: what it adds is a notice. */
    ADDITIONS,
    /** A server at the portable level: its clock, and whatever follows from its storage layout, are its own affair. */
    LAYOUT;

    /** What goes unchecked for this room, and why. */
    public List<String> untested() {
        return switch (this) {
            case NONE, ADDITIONS -> List.of();
            case CLOCK ->
                List.of("stored times, closer than the readings of TIME around a step: the clock runs on within it");
            case LAYOUT ->
                List.of(
                        "node layout, invariants: not at the portable level",
                        "idle times, closer than the time that their script has taken: not at the portable level");
        };
    }

    boolean letsClockRunOn() {
        return this == CLOCK || this == LAYOUT;
    }
}

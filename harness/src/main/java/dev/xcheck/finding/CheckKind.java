package dev.xcheck.finding;

import dev.xcheck.script.RoundTrip;
import dev.xcheck.script.Trace;
import java.util.Arrays;
import java.util.Optional;

/** The checks, by the names that {@code --checks}, cases and reports use. */
public enum CheckKind {
    REPLY,
    STATE,
    CRASH,
    HANG,
    INVARIANT,
    RELOAD,
    RESTORE,
    AOF,
    REWRITE,
    REPLICA,
    UPGRADE,
    BLOCKING;

    public static CheckKind of(RoundTrip roundTrip) {
        return valueOf(roundTrip.name());
    }

    public static CheckKind of(Trace.Fault.Kind fault) {
        return valueOf(fault.name());
    }

    /** The route whose copy this check compares, if it compares one. */
    public Optional<RoundTrip> roundTrip() {
        return Arrays.stream(RoundTrip.values())
                .filter(roundTrip -> of(roundTrip) == this)
                .findFirst();
    }

    @Override
    public String toString() {
        return EnumNames.of(this);
    }
}

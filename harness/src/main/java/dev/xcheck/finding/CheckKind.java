package dev.xcheck.finding;

import dev.xcheck.script.Route;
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

    public static CheckKind of(Route route) {
        return valueOf(route.name());
    }

    public static CheckKind of(Trace.Fault.Kind fault) {
        return valueOf(fault.name());
    }

    /** The route whose copy this check compares, if it compares one. */
    public Optional<Route> route() {
        return Arrays.stream(Route.values()).filter(route -> of(route) == this).findFirst();
    }

    @Override
    public String toString() {
        return Names.of(this);
    }
}

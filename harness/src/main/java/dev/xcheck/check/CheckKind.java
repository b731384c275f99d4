package dev.xcheck.check;

import dev.xcheck.script.Capability;
import dev.xcheck.script.RequiredCapabilities;
import dev.xcheck.script.RoundTrip;
import dev.xcheck.script.Settings;
import dev.xcheck.script.Trace;
import dev.xcheck.text.EnumNames;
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
    MIGRATE,
    UPGRADE,
    BLOCKING,
    EVENTS,
    INVALIDATION,
    PROPAGATION,
    KEYS,
    MEMORY;

    public static CheckKind of(RoundTrip roundTrip) {
        return switch (roundTrip) {
            case FAILOVER -> REPLICA;
            case KILL -> AOF;
            case ATOMIC_MIGRATE -> MIGRATE;
            default -> valueOf(roundTrip.name());
        };
    }

    public static CheckKind of(Trace.Fault.Kind fault) {
        return fault == Trace.Fault.Kind.HANG ? HANG : CRASH;
    }

    /** The plainest round trip whose copy this check compares, if it compares one. */
    public Optional<RoundTrip> roundTrip() {
        return Arrays.stream(RoundTrip.values())
                .filter(roundTrip -> of(roundTrip) == this)
                .findFirst();
    }

    /** What a server must be able to do for it. */
    public Optional<Capability> needs() {
        return switch (this) {
            case UPGRADE -> Optional.of(Capability.RESTORE);
            case BLOCKING -> Optional.of(Capability.BLOCKING);
            case EVENTS, INVALIDATION, PROPAGATION, KEYS, MEMORY -> Optional.of(Capability.valueOf(name()));
            default -> roundTrip().map(RequiredCapabilities::of);
        };
    }

    /** Whether it compares a copy that is made after the last step. */
    public boolean isFinal() {
        return roundTrip().filter(Settings.FINAL_CHECKS::contains).isPresent();
    }

    /** Whether it is about what a step does beside its reply and the state. A difference there ends no script. */
    public boolean isOfSideEffect() {
        return needs().filter(Capability.OBSERVERS::contains).isPresent();
    }

    public boolean isFault() {
        return this == CRASH || this == HANG;
    }

    @Override
    public String toString() {
        return EnumNames.of(this);
    }
}

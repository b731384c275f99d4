package dev.xcheck.check.invariant;

/** A documented guarantee that can be checked from a server's own replies, without the model. */
sealed interface Invariant permits StateInvariant, StepInvariant {
    String name();

    /** What a violation is called in reports. */
    String title();
}

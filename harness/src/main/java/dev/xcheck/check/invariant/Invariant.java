package dev.xcheck.check.invariant;

/** One promise that a server makes in its documentation, and that its own answers can break. */
sealed interface Invariant permits StateInvariant, StepInvariant {
    String name();

    /** What it means when the promise is broken. */
    String title();
}

package dev.xcheck.check;

/** One promise that a server makes in its documentation, and that its own answers can break. */
sealed interface Rule permits StateRule, StepRule {
    String name();

    /** What it means when the promise is broken. */
    String title();
}

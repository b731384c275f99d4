/** The checks of what a step does beside its reply and the state. */
@org.jspecify.annotations.NullMarked
package dev.xcheck.check.effects;

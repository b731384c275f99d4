/** Documented promises that a server's own answers must keep. They need no model. */
@org.jspecify.annotations.NullMarked
package dev.xcheck.check.invariant;

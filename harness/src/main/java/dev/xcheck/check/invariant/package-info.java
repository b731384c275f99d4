/** Documented guarantees that a server's own replies must keep. They need no model. */
@org.jspecify.annotations.NullMarked
package dev.xcheck.check.invariant;

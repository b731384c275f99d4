/** Documented promises that a server's own answers must keep. They need no model. */
@NullMarked
package dev.xcheck.check.invariant;

import org.jspecify.annotations.NullMarked;

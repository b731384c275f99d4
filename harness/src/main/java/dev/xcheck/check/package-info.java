/** The checks: pure functions from a trace to what is wrong in it. */
@NullMarked
package dev.xcheck.check;

import org.jspecify.annotations.NullMarked;

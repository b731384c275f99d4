/** Turns a failing script into the shortest and plainest one that fails in the same way. */
@NullMarked
package dev.xcheck.shrink;

import org.jspecify.annotations.NullMarked;

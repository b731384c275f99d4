/** Turns a failing script into the shortest and plainest one that fails in the same way. */
@org.jspecify.annotations.NullMarked
package dev.xcheck.shrink;

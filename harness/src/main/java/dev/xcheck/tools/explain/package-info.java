/** Draws a script on the model, step by step. */
@org.jspecify.annotations.NullMarked
package dev.xcheck.tools.explain;

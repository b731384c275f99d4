/** Draws a script on the model, step by step. */
@NullMarked
package dev.xcheck.tools.explain;

import org.jspecify.annotations.NullMarked;

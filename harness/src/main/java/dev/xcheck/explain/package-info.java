/** A script on the model, step by step: drawn, told in words, and open to play. */
@NullMarked
package dev.xcheck.explain;

import org.jspecify.annotations.NullMarked;

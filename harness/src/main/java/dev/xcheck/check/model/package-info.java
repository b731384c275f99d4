/** Compares a trace with the model, step by step, on the server's clock. */
@NullMarked
package dev.xcheck.check.model;

import org.jspecify.annotations.NullMarked;

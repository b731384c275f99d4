/** Compares a trace with the model, step by step, on the server's clock. */
@org.jspecify.annotations.NullMarked
package dev.xcheck.check.model;

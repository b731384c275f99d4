/** Compares another implementation with the model, which adopts the server's state after each difference. */
@org.jspecify.annotations.NullMarked
package dev.xcheck.check.portable;

/** What a call of the model takes besides a command's words, and what it gives back. */
@org.jspecify.annotations.NullMarked
package dev.xcheck.model.call;

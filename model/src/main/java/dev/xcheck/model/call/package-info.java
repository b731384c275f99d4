/** What a call of the model takes besides a command's words, and what it gives back. */
@NullMarked
package dev.xcheck.model.call;

import org.jspecify.annotations.NullMarked;

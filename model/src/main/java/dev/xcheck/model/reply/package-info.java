/** Byte strings and typed replies. */
@NullMarked
package dev.xcheck.model.reply;

import org.jspecify.annotations.NullMarked;

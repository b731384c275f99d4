/** Byte strings and typed replies. */
@org.jspecify.annotations.NullMarked
package dev.xcheck.model.reply;

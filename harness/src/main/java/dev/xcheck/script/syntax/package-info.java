/** The command table: each command's arity, flags, and which of its words is what. */
@NullMarked
package dev.xcheck.script.syntax;

import org.jspecify.annotations.NullMarked;

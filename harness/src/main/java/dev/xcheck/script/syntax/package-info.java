/** The command table: each command's arity, flags, and which of its words is what. */
@org.jspecify.annotations.NullMarked
package dev.xcheck.script.syntax;

/** Generators of single commands. */
@org.jspecify.annotations.NullMarked
package dev.xcheck.generate.commands;

/** Generators of single commands. */
@NullMarked
package dev.xcheck.generate.commands;

import org.jspecify.annotations.NullMarked;

/** Generators of several steps that aim at one kind of bug, and the table of all actions. */
@NullMarked
package dev.xcheck.generate.scenarios;

import org.jspecify.annotations.NullMarked;

/** Generators of several steps that aim at one kind of bug, and the table of all actions. */
@org.jspecify.annotations.NullMarked
package dev.xcheck.generate.scenarios;

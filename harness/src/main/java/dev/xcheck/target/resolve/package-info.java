/** Turns the name of a target into a way to get its servers. */
@org.jspecify.annotations.NullMarked
package dev.xcheck.target.resolve;

/** Turns the commands that a text has into a script with the same history, and says where that is in doubt. */
@org.jspecify.annotations.NullMarked
package dev.xcheck.tools.history;

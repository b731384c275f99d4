/** A small type for each command: parse, then apply. */
@org.jspecify.annotations.NullMarked
package dev.xcheck.model.command;

/** A small type for each command: parse, then apply. */
@NullMarked
package dev.xcheck.model.command;

import org.jspecify.annotations.NullMarked;

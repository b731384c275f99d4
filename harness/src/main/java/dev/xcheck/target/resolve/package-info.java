/** Turns the name of a target into a way to get its servers. */
@NullMarked
package dev.xcheck.target.resolve;

import org.jspecify.annotations.NullMarked;

/** The command line. */
@NullMarked
package dev.xcheck.cli;

import org.jspecify.annotations.NullMarked;

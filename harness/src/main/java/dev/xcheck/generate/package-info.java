/** Random scripts that follow the model's state, each with its own subset of commands, options and settings. */
@NullMarked
package dev.xcheck.generate;

import org.jspecify.annotations.NullMarked;

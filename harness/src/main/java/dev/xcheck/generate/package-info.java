/** Random scripts that follow the model's state, each with its own subset of commands, options and settings. */
@org.jspecify.annotations.NullMarked
package dev.xcheck.generate;

/** Which of the model's rules and rare states a command has met. Nothing here changes what a command does. */
@NullMarked
package dev.xcheck.model.coverage;

import org.jspecify.annotations.NullMarked;

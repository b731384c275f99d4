/** Which of the model's rules and rare states a command has met. Nothing here changes what a command does. */
@org.jspecify.annotations.NullMarked
package dev.xcheck.model.coverage;

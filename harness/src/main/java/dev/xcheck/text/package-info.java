/** Templates, Markdown and the words that all reports share. */
@org.jspecify.annotations.NullMarked
package dev.xcheck.text;

/** Templates, Markdown and the words that all reports share. */
@NullMarked
package dev.xcheck.text;

import org.jspecify.annotations.NullMarked;

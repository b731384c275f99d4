/** Reads scripts as people paste them: transcripts, shell lines, MONITOR logs and append-only files. */
@NullMarked
package dev.xcheck.tools.paste;

import org.jspecify.annotations.NullMarked;

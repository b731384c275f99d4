/** Reads scripts as people paste them: transcripts, shell lines, MONITOR logs and append-only files. */
@org.jspecify.annotations.NullMarked
package dev.xcheck.tools.paste;

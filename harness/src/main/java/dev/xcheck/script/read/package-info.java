/**
 * Reads a script out of whatever people paste: transcripts, issues, shell lines, MONITOR logs and append-only files.
 */
@NullMarked
package dev.xcheck.script.read;

import org.jspecify.annotations.NullMarked;

/** Writes a case as a shell script, a test or a bug report. */
@NullMarked
package dev.xcheck.tools.export;

import org.jspecify.annotations.NullMarked;

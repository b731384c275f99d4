/** Writes a case as something that runs without xcheck, or as a bug report. */
@NullMarked
package dev.xcheck.report.export;

import org.jspecify.annotations.NullMarked;

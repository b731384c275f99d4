/** Writes a case as a shell script, a test or a bug report. */
@org.jspecify.annotations.NullMarked
package dev.xcheck.tools.export;

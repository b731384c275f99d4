/** What a run prints. */
@org.jspecify.annotations.NullMarked
package dev.xcheck.report.console;

/** The folder that reports are written to. */
@org.jspecify.annotations.NullMarked
package dev.xcheck.report.folder;

/** The words and file names that the forms of report share. */
@org.jspecify.annotations.NullMarked
package dev.xcheck.report;

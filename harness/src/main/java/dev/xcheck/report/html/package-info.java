/** The page of one run. */
@org.jspecify.annotations.NullMarked
package dev.xcheck.report.html;

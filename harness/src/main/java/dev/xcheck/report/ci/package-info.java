/** summary.md and junit.xml, which CI systems show. */
@org.jspecify.annotations.NullMarked
package dev.xcheck.report.ci;

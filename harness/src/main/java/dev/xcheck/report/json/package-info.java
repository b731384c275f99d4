/** report.json, written and read. */
@org.jspecify.annotations.NullMarked
package dev.xcheck.report.json;

/** Joins shards, and several servers into one table. */
@org.jspecify.annotations.NullMarked
package dev.xcheck.report.matrix;

/** Joins shards, and several servers into one table. */
@NullMarked
package dev.xcheck.report.matrix;

import org.jspecify.annotations.NullMarked;

/** A run's result, for people and for CI servers. */
@NullMarked
package dev.xcheck.report;

import org.jspecify.annotations.NullMarked;

/** What a run prints. */
@NullMarked
package dev.xcheck.report.console;

import org.jspecify.annotations.NullMarked;

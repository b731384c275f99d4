/** summary.md and junit.xml, which CI systems show. */
@NullMarked
package dev.xcheck.report.ci;

import org.jspecify.annotations.NullMarked;

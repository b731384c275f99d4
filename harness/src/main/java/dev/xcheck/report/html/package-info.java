/** The page of one run. */
@NullMarked
package dev.xcheck.report.html;

import org.jspecify.annotations.NullMarked;

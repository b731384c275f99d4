/** The words and file names that the forms of report share. */
@NullMarked
package dev.xcheck.report;

import org.jspecify.annotations.NullMarked;

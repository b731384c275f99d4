/** The folder that reports are written to. */
@NullMarked
package dev.xcheck.report.folder;

import org.jspecify.annotations.NullMarked;

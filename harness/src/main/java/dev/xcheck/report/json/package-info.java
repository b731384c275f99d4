/** report.json, written and read. */
@NullMarked
package dev.xcheck.report.json;

import org.jspecify.annotations.NullMarked;

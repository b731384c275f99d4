/** Servers that xcheck did not start, and what keeps them from harm. */
@NullMarked
package dev.xcheck.target.external;

import org.jspecify.annotations.NullMarked;

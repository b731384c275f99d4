/** Servers that xcheck did not start, and what keeps them from harm. */
@org.jspecify.annotations.NullMarked
package dev.xcheck.target.external;

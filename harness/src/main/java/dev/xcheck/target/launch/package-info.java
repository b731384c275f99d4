/** Starts and ends servers, as processes or containers. */
@org.jspecify.annotations.NullMarked
package dev.xcheck.target.launch;

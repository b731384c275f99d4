/** Starts and ends servers, as processes or containers. */
@NullMarked
package dev.xcheck.target.launch;

import org.jspecify.annotations.NullMarked;

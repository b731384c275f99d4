/** Real servers: getting one, talking to it, and running scripts on it. */
@NullMarked
package dev.xcheck.target;

import org.jspecify.annotations.NullMarked;

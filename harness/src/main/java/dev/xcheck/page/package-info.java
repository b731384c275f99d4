/** What every HTML page shares: the template engine, the frame and the look. */
@NullMarked
package dev.xcheck.page;

import org.jspecify.annotations.NullMarked;

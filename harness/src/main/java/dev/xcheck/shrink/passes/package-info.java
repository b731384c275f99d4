/** Ways to propose a simpler script, and the order that says what is simpler. */
@NullMarked
package dev.xcheck.shrink.passes;

import org.jspecify.annotations.NullMarked;

/** Ways to propose a simpler script, and the order that says what is simpler. */
@org.jspecify.annotations.NullMarked
package dev.xcheck.shrink.passes;

/** Has a server tell what a program sends it, or what a snapshot holds. */
@org.jspecify.annotations.NullMarked
package dev.xcheck.tools.record;

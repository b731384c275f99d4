/** Serves the explain page with a prompt and a form for each command. */
@org.jspecify.annotations.NullMarked
package dev.xcheck.tools.explain.playground;

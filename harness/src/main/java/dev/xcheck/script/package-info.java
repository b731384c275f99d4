/** Steps, scripts, traces, the syntax table, and their text forms. */
@org.jspecify.annotations.NullMarked
package dev.xcheck.script;

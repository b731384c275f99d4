/** Steps, scripts, traces, the syntax table, and their text forms. */
@NullMarked
package dev.xcheck.script;

import org.jspecify.annotations.NullMarked;

/** Steps, scripts and traces, their text forms, and playing them on the model. */
@org.jspecify.annotations.NullMarked
package dev.xcheck.script;

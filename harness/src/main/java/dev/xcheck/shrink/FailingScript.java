package dev.xcheck.shrink;

import dev.xcheck.script.Script;

/** A script that shows a symptom, and the index of the step at which it does. */
public record FailingScript(Script script, int step) {}

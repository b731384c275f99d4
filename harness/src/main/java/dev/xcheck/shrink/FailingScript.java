package dev.xcheck.shrink;

import dev.xcheck.script.Script;

/** A script that fails with the signature being shrunk, and the index of the failing step. */
public record FailingScript(Script script, int step) {}

package dev.xcheck.triage;

import dev.xcheck.script.Script;
import java.util.HashMap;
import java.util.Map;

/** Failures with one dedup key, and what triage has done about them so far. */
final class FailureGroup {

    int seen;
    int shrunk;
    boolean hasNewFinding;

    /** For each script that a shrink has passed through, where that shrink ended. */
    final Map<Script, Minimizer.Result> finished = new HashMap<>();
}

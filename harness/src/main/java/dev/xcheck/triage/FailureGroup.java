package dev.xcheck.triage;

import dev.xcheck.oracle.Failure;
import dev.xcheck.script.Script;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** What triage has done so far about the failures that look alike before they are shrunk. */
final class FailureGroup {

    int seen;
    int shrunk;
    boolean hasNewFinding;

    /** Where shrinking ended, by each script on its way. */
    final Map<Script, Minimizer.Result> finished = new HashMap<>();

    final Set<Failure> minima = new LinkedHashSet<>();

    /** Those of the steps at which they failed. */
    final Set<String> keywords = new HashSet<>();
}

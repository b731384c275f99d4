package dev.xcheck.triage;

import dev.xcheck.result.Finding.Origin;
import java.util.List;

/** Makes each failure part of a finding, or counts it as tolerated or not triaged. */
public interface Triager {
    /** The outcome does not depend on the number of workers. */
    void triage(Origin origin, List<ScriptResult> scripts);
}

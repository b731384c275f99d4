package dev.xcheck.target;

import dev.xcheck.cases.Case;
import dev.xcheck.check.Suppressions;
import dev.xcheck.script.Script;
import java.util.List;
import java.util.Optional;

/** The steps that must not be sent to a server because they could harm it. */
public interface Exclusions {

    /** For a server that xcheck has started, and can start again. */
    Exclusions NONE = new Exclusions() {};

    /** The script without those steps, each of which is counted in the log. */
    default Script without(Script script, Suppressions log) {
        return script;
    }

    /** Why the script would lose a step, if it would. */
    default Optional<String> obstacle(Script script) {
        return Optional.empty();
    }

    /** Why the case must not run, going by what its headers say of it. */
    default Optional<String> obstacle(Case stored, boolean shouldFail) {
        return Optional.empty();
    }

    /** Each kind of step that is not sent, with the reason. */
    default List<String> reasons() {
        return List.of();
    }
}

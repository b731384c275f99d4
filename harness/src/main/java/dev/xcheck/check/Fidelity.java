package dev.xcheck.check;

import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.profile.Release;
import dev.xcheck.model.profile.ReleaseRanges;
import dev.xcheck.model.profile.UnconfirmedRule;
import dev.xcheck.script.Capability;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** How closely a server is compared with the model. */
public sealed interface Fidelity permits ExactFidelity, PortableFidelity {

    /** Its name in reports. */
    String level();

    /** Whether the server is built from Redis's code, so that it differs from the model seldom and dies at once. */
    boolean isRedisDerived();

    /** This fidelity, for a server that is expected to behave as the given release. */
    default Fidelity heldTo(Release release) {
        return this;
    }

    /** This fidelity, for a server whose probes have shown it free of these defects of its release. */
    default Fidelity havingFixed(Set<Quirk> defects) {
        return this;
    }

    /** Whether its release is newer than any that was run. */
    default boolean isNewer() {
        return false;
    }

    /** Whether a difference from this rule is a notice. */
    default boolean doubts(UnconfirmedRule rule) {
        return rule.source() != UnconfirmedRule.Source.GUESS && rule.fixOf().isEmpty();
    }

    /** Whether the difference is only in how the server stores a stream, and that may be its own. */
    boolean isOwnStorage(Difference difference);

    /** The capabilities that are not even probed, each with the reason. */
    default Map<Capability, String> ruledOut() {
        return Map.of();
    }

    default boolean runs(CheckKind check) {
        return true;
    }

    /** What goes unchecked, and why. */
    List<String> untested();

    /** Whether a server of this release may have a defect that is known in those releases. */
    boolean mayHaveDefectOf(ReleaseRanges affected, Release release);
}

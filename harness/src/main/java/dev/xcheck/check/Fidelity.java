package dev.xcheck.check;

import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.profile.Release;
import dev.xcheck.model.profile.ReleaseRanges;
import dev.xcheck.model.profile.UnconfirmedRule;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Capability;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** How closely a server is compared with the model: which queries read its state, and which differences are allowed. */
public sealed interface Fidelity permits ExactFidelity, PortableFidelity {

    /** Its name in reports. */
    String level();

    /** Whether the server is built from Redis's code, so that it differs from the model seldom and dies at once. */
    boolean isRedisDerived();

    /** Whether the server's clock can advance within one command or transaction, as on Redis 7.0. */
    boolean clockRunsOn();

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
        return rule.source() != UnconfirmedRule.Source.GUESS;
    }

    /** Whether the difference is only in how the server stores a stream, and that may be its own. */
    boolean isOwnStorage(Difference difference);

    /** The read-only commands that show the state after each step. */
    List<List<List<Bytes>>> stateQueries(Script script);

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

    /** Whether a slow machine can cause such a failure. */
    default boolean restsOnElapsedTime(Signature signature) {
        return signature.isLate();
    }

    /** The error, in milliseconds, that a time may have after a step of this duration, given the error before it. */
    long slackAfter(long slack, long took, Script script);

    /** The tolerance that covers the difference, if any. Fields that the model lacks are added to the notices. */
    Optional<Tolerance> tolerance(LocatedDifference located, long slack, Set<String> notices);

    /** The tolerance that covers a state query which got this reply as a whole, if any. */
    default Optional<Tolerance> ofWholeQuery(Reply expected, Reply actual) {
        return Optional.empty();
    }

    /** The fields to stop comparing once this one is wrong; empty if the script cannot be checked any further. */
    default Optional<Set<String>> spoiledBy(String field) {
        return InfoFields.spoiledBy(field);
    }

    /** The option that the server has accepted and the model does not know, if that is allowed. */
    default Optional<String> newOption(Step.Command command) {
        return Optional.empty();
    }

    /** Whether the step may remove other entries than the model does, as long as it keeps to documented bounds. */
    default boolean dependsOnLayout(Step step) {
        return false;
    }
}

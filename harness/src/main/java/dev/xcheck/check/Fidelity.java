package dev.xcheck.check;

import dev.xcheck.model.profile.Release;
import dev.xcheck.model.profile.ReleaseRanges;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Capability;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** How closely a server can be held to the model: how its state is read, and which differences are its own affair. */
public sealed interface Fidelity permits ExactFidelity, PortableFidelity {

    /** Its name in reports. */
    String level();

    /** Whether the server is built from Redis's code, so that it differs from the model seldom and dies at once. */
    boolean isRedisDerived();

    /** Whether the clock can move on within a step. */
    boolean clockRunsOn();

    /** The same for a server that is held to this release. */
    default Fidelity heldTo(Release release) {
        return this;
    }

    /** The read-only commands that show the state after each step. */
    List<List<List<Bytes>>> stateQueries(Script script);

    /** What is not even tried, each with the reason. */
    default Map<Capability, String> ruledOut() {
        return Map.of();
    }

    default boolean runs(CheckKind check) {
        return true;
    }

    /** What goes unchecked, and why. */
    List<String> untested();

    /** Whether a server of this release is suspected of a defect that is known in those. */
    boolean mayHaveDefectOf(ReleaseRanges affected, Release release);

    /** Whether a slow machine can cause such a failure. */
    default boolean restsOnElapsedTime(Signature signature) {
        return signature.isLate();
    }

    /** By how many milliseconds a time may be off after a step that took so long, given how much it might before. */
    long slackAfter(long slack, long took, Script script);

    /** Why the difference is no finding, if it is not. What the server has and the model lacks goes into the notices. */
    Optional<Tolerance> tolerance(LocatedDifference located, long slack, Set<String> notices);

    /** Why it means nothing that a query of state has got this reply, if it does not. */
    default Optional<Tolerance> ofWholeQuery(Reply expected, Reply actual) {
        return Optional.empty();
    }

    /** The fields to stop comparing once this one is wrong, so that the rest can be; empty if the script must end. */
    default Optional<Set<String>> spoiledBy(String field) {
        return InfoFields.spoiledBy(field);
    }

    /** The unknown option for which the model refuses a command that the server has carried out, if that is allowed. */
    default Optional<String> newOption(Step.Command command) {
        return Optional.empty();
    }

    /** Whether the step may remove other entries than the model does, as long as it keeps to documented bounds. */
    default boolean dependsOnLayout(Step step) {
        return false;
    }
}

package dev.xcheck.campaign;

import dev.xcheck.finding.CheckKind;
import dev.xcheck.finding.Fingerprint;
import dev.xcheck.finding.Mismatch;
import dev.xcheck.finding.NumberSizes;
import dev.xcheck.finding.RequiredSteps;
import dev.xcheck.finding.Signature;
import dev.xcheck.finding.StepPattern;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Switch;
import dev.xcheck.model.profile.Trigger;
import dev.xcheck.script.Script;
import dev.xcheck.script.Trace;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A mismatch in a script, as one run showed it.
 *
 * @param profile what the server was held to
 * @param cause the switch that makes the model agree with the server
 * @param triggers those that the script had set off by then
 * @param onlyOnReference whether it was the second server of a {@link DifferentialOracle} that showed it, and the target does not
 */
record Failure(
        Script script,
        Profile profile,
        Mismatch mismatch,
        Optional<Switch> cause,
        Set<Trigger> triggers,
        boolean onlyOnReference) {

    Failure(Script script, Profile profile, Mismatch mismatch) {
        this(script, profile, mismatch, Optional.empty(), Set.of(), false);
    }

    /** The identity, if it can be told without shrinking. */
    Optional<Fingerprint> evidentFingerprint() {
        return cause.<Fingerprint>map(Fingerprint.OfSwitch::new)
                .or(() -> mismatch.fault()
                        .filter(Trace.Fault::asserted)
                        .map(fault -> new Fingerprint.OfAssertion(fault.cause())))
                .or(() -> Fingerprint.OfReplyShape.of(mismatch));
    }

    /** The identity, if the script is minimal. */
    Fingerprint fingerprint() {
        return evidentFingerprint().orElseGet(() -> Fingerprint.OfMinimum.of(mismatch.signature(), upToMismatch()));
    }

    /**
     * All that is known before shrinking. Sightings with one lead are often one bug, and always if they have a cause.
     */
    String dedupKey() {
        return cause.map(Switch::id)
                        .or(() -> Fingerprint.OfReplyShape.of(mismatch).map(Fingerprint::id))
                        .orElseGet(mismatch.signature()::toString)
                + (onlyOnReference ? "|gone" : "");
    }

    /**
     * Whether this has all that a minimum needs besides setting up: its failing step's keywords, its other steps, and
     * numbers of its sizes.
     */
    boolean contains(Failure minimal) {
        List<StepPattern> needed = minimal.upToMismatch().steps().stream()
                .map(StepPattern::of)
                .filter(pattern -> !pattern.isSetUp())
                .toList();
        return (mismatch.signature().command().isEmpty()
                        || minimal.failingPattern().isWithin(failingPattern()))
                && new RequiredSteps(List.of(needed)).isMetBy(upToMismatch())
                && NumberSizes.of(upToMismatch())
                        .classes()
                        .containsAll(NumberSizes.of(minimal.upToMismatch()).classes());
    }

    /** For two failures of one script, neither of which a switch explains. */
    boolean isAtSameStep(Failure other) {
        return mismatch.step() == other.mismatch.step()
                && cause.isEmpty()
                && other.cause.isEmpty()
                && onlyOnReference == other.onlyOnReference;
    }

    Signature signature() {
        return mismatch.signature();
    }

    CheckKind check() {
        return mismatch.signature().check();
    }

    boolean isFault() {
        return mismatch.fault().isPresent();
    }

    StepPattern failingPattern() {
        return StepPattern.of(script.steps().get(mismatch.step()));
    }

    Script upToMismatch() {
        return script.withSteps(script.steps().subList(0, mismatch.step() + 1));
    }

    Failure blaming(Switch blamed) {
        return new Failure(script, profile, mismatch, Optional.of(blamed), triggers, onlyOnReference);
    }

    Failure showing(Mismatch changed) {
        return new Failure(script, profile, changed, cause, triggers, onlyOnReference);
    }

    Failure ofReference() {
        return new Failure(script, profile, mismatch, cause, triggers, true);
    }

    /** The mismatch as it is reported: what is gone was expected, and the model's value is the target's. */
    Mismatch reported() {
        return onlyOnReference ? mismatch.reversed() : mismatch;
    }
}

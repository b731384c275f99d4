package dev.xcheck.campaign;

import dev.xcheck.finding.CheckKind;
import dev.xcheck.finding.Identity;
import dev.xcheck.finding.Magnitudes;
import dev.xcheck.finding.Mismatch;
import dev.xcheck.finding.Needed;
import dev.xcheck.finding.Shape;
import dev.xcheck.finding.Symptom;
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
 * @param gone whether it was the second server of a {@link Contrast} that showed it, and the target does not
 */
record Sighting(
        Script script,
        Profile profile,
        Mismatch mismatch,
        Optional<Switch> cause,
        Set<Trigger> triggers,
        boolean gone) {

    Sighting(Script script, Profile profile, Mismatch mismatch) {
        this(script, profile, mismatch, Optional.empty(), Set.of(), false);
    }

    /** The identity, if it can be told without shrinking. */
    Optional<Identity> evidentIdentity() {
        return cause.<Identity>map(Identity.OfSwitch::new)
                .or(() -> mismatch.fault()
                        .filter(Trace.Fault::asserted)
                        .map(fault -> new Identity.OfAssertion(fault.cause())))
                .or(() -> Identity.OfTrait.of(mismatch));
    }

    /** The identity, if the script is minimal. */
    Identity identity() {
        return evidentIdentity().orElseGet(() -> Identity.OfMinimum.of(mismatch.symptom(), upToMismatch()));
    }

    /**
     * All that is known before shrinking. Sightings with one lead are often one bug, and always if they have a cause.
     */
    String lead() {
        return cause.map(Switch::id)
                        .or(() -> Identity.OfTrait.of(mismatch).map(Identity::id))
                        .orElseGet(mismatch.symptom()::toString)
                + (gone ? "|gone" : "");
    }

    /**
     * Whether this has all that a minimum needs besides setting up: its failing step's keywords, its other steps, and
     * numbers of its sizes.
     */
    boolean contains(Sighting minimal) {
        List<Shape> needed = minimal.upToMismatch().steps().stream()
                .map(Shape::of)
                .filter(shape -> !shape.isSetUp())
                .toList();
        return (mismatch.symptom().command().isEmpty() || minimal.failingShape().isWithin(failingShape()))
                && new Needed(List.of(needed)).isMetBy(upToMismatch())
                && Magnitudes.of(upToMismatch())
                        .classes()
                        .containsAll(Magnitudes.of(minimal.upToMismatch()).classes());
    }

    /** For two failures of one script, neither of which a switch explains. */
    boolean isAtSameStep(Sighting other) {
        return mismatch.step() == other.mismatch.step()
                && cause.isEmpty()
                && other.cause.isEmpty()
                && gone == other.gone;
    }

    Symptom symptom() {
        return mismatch.symptom();
    }

    CheckKind check() {
        return mismatch.symptom().check();
    }

    boolean isFault() {
        return mismatch.fault().isPresent();
    }

    Shape failingShape() {
        return Shape.of(script.steps().get(mismatch.step()));
    }

    Script upToMismatch() {
        return script.withSteps(script.steps().subList(0, mismatch.step() + 1));
    }

    Sighting blaming(Switch blamed) {
        return new Sighting(script, profile, mismatch, Optional.of(blamed), triggers, gone);
    }

    Sighting showing(Mismatch changed) {
        return new Sighting(script, profile, changed, cause, triggers, gone);
    }

    Sighting ofReference() {
        return new Sighting(script, profile, mismatch, cause, triggers, true);
    }

    /** The mismatch as it is reported: what is gone was expected, and the model's value is the target's. */
    Mismatch reported() {
        return gone ? mismatch.reversed() : mismatch;
    }
}

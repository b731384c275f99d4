package dev.xcheck.campaign;

import dev.xcheck.finding.CheckKind;
import dev.xcheck.finding.Identity;
import dev.xcheck.finding.Mismatch;
import dev.xcheck.finding.Needed;
import dev.xcheck.finding.Shape;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Switch;
import dev.xcheck.script.Script;
import dev.xcheck.script.Trace;
import java.util.List;
import java.util.Optional;

/**
 * A mismatch in a script, as one run showed it.
 *
 * @param profile what the server was held to
 * @param cause the switch that makes the model agree with the server
 * @param gone whether it was the second server of a {@link Contrast} that showed it, and the target does not
 */
record Sighting(Script script, Profile profile, Mismatch mismatch, Optional<Switch> cause, boolean gone) {
    Sighting(Script script, Profile profile, Mismatch mismatch, Optional<Switch> cause) {
        this(script, profile, mismatch, cause, false);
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
     * Whether this has the symptom of a minimum, at a step with all its keywords, after the other steps that it needs.
     */
    boolean resembles(Sighting minimal) {
        if (!lead().equals(minimal.lead()) || !minimal.failingShape().isWithin(failingShape())) {
            return false;
        }
        List<Shape> needed = minimal.upToMismatch().steps().stream()
                .map(Shape::of)
                .filter(shape -> !shape.isSetUp())
                .toList();
        return new Needed(List.of(needed)).isMetBy(upToMismatch());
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
        return new Sighting(script, profile, mismatch, Optional.of(blamed), gone);
    }

    Sighting showing(Mismatch changed) {
        return new Sighting(script, profile, changed, cause, gone);
    }

    Sighting ofReference() {
        return new Sighting(script, profile, mismatch, cause, true);
    }

    /** The mismatch as it is reported: what is gone was expected, and the model's value is the target's. */
    Mismatch reported() {
        return gone ? mismatch.reversed() : mismatch;
    }
}

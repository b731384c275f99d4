package dev.xcheck.campaign;

import dev.xcheck.finding.Case;
import dev.xcheck.finding.Needed;
import dev.xcheck.finding.Severity;
import dev.xcheck.finding.Shape;
import dev.xcheck.script.Script;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps most scripts clear of steps that end them early, so that the bugs behind those steps are reached. */
final class Steering {
    /** One script in this many is left as it is. A prime, so that every shard has its share. */
    private static final int UNSTEERED = 5;

    private static final int LEAST_SIGHTINGS = 10;
    private static final int LEAST_PERCENT_OF_SCRIPTS = 2;

    private final Set<Shape> avoided = ConcurrentHashMap.newKeySet();
    private final Set<Needed> banned = new LinkedHashSet<>();

    /**
     * Keeps every script clear of the steps that a case says to avoid, and tells what is then untested. A server that
     * survives such a step can die of it in a later script, which would be a false alarm.
     */
    Optional<String> ban(Case stored) {
        Optional<String> steps = stored.header(Case.Header.AVOID);
        steps.map(Needed::parse).ifPresent(banned::add);
        return steps.map(text -> text + ": avoided, for the known defect " + stored.id());
    }

    /** Avoids the trigger of this minimum if its lead spoils many scripts, or costs restarts for no valid command. */
    void consider(Sighting minimal, int sightings, long scripts) {
        boolean frequent = sightings >= LEAST_SIGHTINGS && sightings * 100L >= scripts * LEAST_PERCENT_OF_SCRIPTS;
        if (frequent || (minimal.isFault() && minimal.failingShape().isMalformed())) {
            avoid(minimal);
        }
    }

    /** Avoids the last step of the minimum that does more than set up, unless checking goes on past it anyway. */
    void avoid(Sighting minimal) {
        if (minimal.cause().isEmpty()
                && minimal.mismatch().severity().isAtLeast(Severity.DATA)
                && minimal.mismatch().symptom().check().route().isEmpty()) {
            minimal.upToMismatch().steps().stream()
                    .map(Shape::of)
                    .filter(shape -> !shape.isSetUp())
                    .reduce((earlier, later) -> later)
                    .ifPresent(avoided::add);
        }
    }

    boolean isBanned(Script script) {
        return banned.stream().anyMatch(needed -> needed.isMetBy(script));
    }

    /** Empty if no step is left. */
    Optional<Script> steer(Script generated, long index) {
        Script script = generated;
        for (Needed needed : banned) {
            script = needed.avoidedIn(script, index);
        }
        if (index % UNSTEERED != 0 && !avoided.isEmpty()) {
            script = new Needed(avoided.stream().map(List::of).toList()).removedFrom(script);
        }
        return Optional.of(script).filter(left -> !left.steps().isEmpty());
    }
}

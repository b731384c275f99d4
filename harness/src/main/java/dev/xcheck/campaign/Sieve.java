package dev.xcheck.campaign;

import dev.xcheck.campaign.Recognition.Known;
import dev.xcheck.finding.Finding.Provenance;
import dev.xcheck.script.Script;
import java.util.List;
import java.util.Optional;

/**
 * Takes known bugs out of a sighting without shrinking it. A run without each step that they need is far cheaper, and
 * what that still shows is none of them.
 */
record Sieve(Bench bench, Ledger ledger) {
    /** What is left to shrink. A known bug that accounts for all of it goes into the ledger. */
    Optional<Sighting> sift(Sighting sighting, Provenance provenance) {
        Recognition recognition = bench.recognition();
        Optional<Known> evident = sighting.evidentIdentity()
                .flatMap(recognition::withIdentity)
                .filter(Known::excused)
                .or(() -> bench.goesByLikeness() ? recognition.excusedLikeness(sighting) : Optional.empty());
        if (evident.isPresent()) {
            ledger.enterOnce(evident.get(), provenance);
            return Optional.empty();
        }
        List<Known> suspects = recognition.suspects(sighting).stream()
                .filter(known ->
                        known.excused() || ledger.hasFailing(known.stored().id()))
                .toList();
        // A server that was killed from outside also survives the run without those steps.
        if (suspects.isEmpty()
                || (sighting.isFault() && rerun(sighting.script(), sighting).isEmpty())) {
            return Optional.of(sighting);
        }
        Optional<Sighting> left = suspects.get(0)
                .needed()
                .withoutEach(sighting.upToMismatch())
                .filter(script -> script.steps().size() <= sighting.mismatch().step())
                .flatMap(script -> rerun(script, sighting).stream())
                .findFirst();
        if (left.isEmpty() && suspects.size() == 1) {
            ledger.enterOnce(suspects.get(0), provenance);
        }
        return left.flatMap(other -> sift(other, provenance));
    }

    /** The first that the script shows of the same check, or a fault. */
    private Optional<Sighting> rerun(Script script, Sighting like) {
        return Optional.of(script).filter(left -> !left.steps().isEmpty()).stream()
                .flatMap(left -> bench.show(left, like.profile()).stream())
                .filter(seen -> seen.isFault() || seen.check() == like.check())
                .findFirst();
    }
}

package dev.xcheck.campaign;

import dev.xcheck.check.Judge;
import dev.xcheck.check.Judgement;
import dev.xcheck.finding.CheckKind;
import dev.xcheck.finding.Mismatch;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.profile.Switch;
import dev.xcheck.script.Trace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Judges a trace, blames what it can on a defect that the model can imitate, and so checks on exactly past it. */
final class Examiner {
    private final Judge judge;
    private final Profile ofRelease;
    private final List<Quirk> defects;

    /** What was seen, and how much was compared to see it. */
    record Examination(List<Sighting> sightings, Judgement judgement) {}

    private record Explanation(Quirk defect, Profile profile) {}

    /** The release's own defects are tried together as well, since one can change how another shows. */
    Examiner(Set<CheckKind> checks, Standard standard) {
        this.judge = new Judge(checks, standard.latitude());
        this.ofRelease = standard.profile();
        this.defects = Arrays.stream(Quirk.values())
                .filter(quirk -> quirk.isDefect() && standard.mayHave(quirk))
                .toList();
    }

    Examination examine(Trace trace, Profile held) {
        List<Sighting> sightings = new ArrayList<>();
        Profile profile = held;
        Judgement judgement = judge.judge(trace, profile);
        List<Mismatch> settled = new ArrayList<>();
        while (!settled.containsAll(judgement.mismatches())) {
            Mismatch mismatch = judgement.mismatches().stream()
                    .filter(one -> !settled.contains(one))
                    .findFirst()
                    .orElseThrow();
            Optional<Explanation> explanation = explain(trace, profile, mismatch, settled);
            sightings.add(new Sighting(trace.script(), held, mismatch, explanation.<Switch>map(Explanation::defect)));
            if (explanation.isPresent()) {
                profile = explanation.get().profile();
                judgement = judge.judge(trace, profile);
            } else {
                settled.add(mismatch);
            }
        }
        return new Examination(sightings, judgement);
    }

    private Optional<Explanation> explain(Trace trace, Profile profile, Mismatch mismatch, List<Mismatch> settled) {
        if (mismatch.fault().isPresent() || mismatch.symptom().check() == CheckKind.INVARIANT) {
            return Optional.empty();
        }
        boolean inCopy = mismatch.symptom().check().route().isPresent();
        List<Quirk> off = defects.stream()
                .filter(defect -> !profile.has(defect) && defect.isInReplication() == inCopy)
                .filter(defect -> defect.mayShowIn(mismatch.symptom().field()))
                .sorted(Comparator.comparing(defect -> !ofRelease.has(defect)))
                .toList();
        for (Quirk defect : off) {
            if (isGone(trace, profile.with(defect, true), mismatch, settled)) {
                return Optional.of(new Explanation(defect, profile.with(defect, true)));
            }
        }
        List<Quirk> expected = off.stream().filter(ofRelease::has).toList();
        Profile together = profile;
        for (Quirk defect : expected) {
            together = together.with(defect, true);
        }
        if (expected.size() > 1 && isGone(trace, together, mismatch, settled)) {
            for (Quirk defect : expected) {
                if (!isGone(trace, together.with(defect, false), mismatch, settled)) {
                    return Optional.of(new Explanation(defect, together));
                }
            }
        }
        return Optional.empty();
    }

    /** Whether, under this profile, nothing takes the mismatch's place at its step or before. */
    private boolean isGone(Trace trace, Profile profile, Mismatch mismatch, List<Mismatch> settled) {
        return judge.judge(trace, profile).mismatches().stream()
                .filter(left -> !settled.contains(left))
                .noneMatch(left ->
                        left.step() < mismatch.step() || (left.step() == mismatch.step() && isRival(left, mismatch)));
    }

    /** Several copies are compared after the last step, and each can differ for a reason of its own. */
    private static boolean isRival(Mismatch left, Mismatch mismatch) {
        boolean apart = left.symptom().command().isEmpty() && !left.symptom().equals(mismatch.symptom());
        return left.fault().isEmpty() && !apart;
    }
}

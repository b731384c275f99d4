package dev.xcheck.campaign;

import dev.xcheck.check.Judge;
import dev.xcheck.check.Judgement;
import dev.xcheck.finding.CheckKind;
import dev.xcheck.finding.Mismatch;
import dev.xcheck.finding.Symptom;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.profile.Switch;
import dev.xcheck.script.Settings;
import dev.xcheck.script.Trace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Judges a trace, blames what it can on a defect that the model can imitate, and so checks on exactly past it. */
final class Examiner {
    private final Judge judge;
    private final Profile ofRelease;
    private final List<Quirk> defects;

    /** What was seen, and how much was compared to see it. */
    record Examination(List<Sighting> sightings, Judgement judgement) {}

    /** A defect, and the profile with it and what the checks make of the trace under that. */
    private record Explanation(Quirk defect, Profile profile, Judgement judgement) {}

    Examiner(Set<CheckKind> checks, Standard standard) {
        this.judge = new Judge(checks, standard.latitude());
        this.ofRelease = standard.profile();
        this.defects = Arrays.stream(Quirk.values())
                .filter(quirk -> quirk.isDefect() && standard.mayHave(quirk))
                .sorted(Comparator.comparing(defect -> !ofRelease.has(defect)))
                .toList();
    }

    Examination examine(Trace trace, Profile held) {
        List<Sighting> sightings = new ArrayList<>();
        Profile profile = held;
        // Each mismatch tries the same defects.
        Map<Profile, Judgement> judged = new HashMap<>();
        Function<Profile, Judgement> under =
                tried -> judged.computeIfAbsent(tried, unseen -> judge.judge(trace, tried));
        Judgement judgement = judge.judge(trace, profile);
        Set<Mismatch> settled = new HashSet<>();
        while (!settled.containsAll(judgement.mismatches())) {
            Mismatch mismatch = judgement.mismatches().stream()
                    .filter(one -> !settled.contains(one))
                    .findFirst()
                    .orElseThrow();
            Optional<Explanation> explanation = explain(under, profile, mismatch, judgement);
            sightings.add(new Sighting(
                    trace.script(),
                    held,
                    mismatch,
                    explanation.<Switch>map(Explanation::defect),
                    judgement.triggersAt(mismatch.step()),
                    false));
            if (explanation.isPresent()) {
                profile = explanation.get().profile();
                judgement = explanation.get().judgement();
            } else {
                settled.add(mismatch);
            }
        }
        return new Examination(sightings, judgement);
    }

    private Optional<Explanation> explain(
            Function<Profile, Judgement> under, Profile profile, Mismatch mismatch, Judgement before) {
        List<Quirk> off = defects.stream()
                .filter(defect -> !profile.has(defect) && mayCause(defect, mismatch))
                .toList();
        for (Quirk defect : off) {
            Profile with = profile.with(defect, true);
            Judgement after = under.apply(with);
            if (isGone(mismatch, before, after)) {
                return Optional.of(new Explanation(defect, with, after));
            }
        }
        // The release's own defects are tried together as well, since one can change how another shows.
        List<Quirk> expected = off.stream().filter(ofRelease::has).toList();
        Profile together = profile;
        for (Quirk defect : expected) {
            together = together.with(defect, true);
        }
        if (expected.size() < 2) {
            return Optional.empty();
        }
        Judgement after = under.apply(together);
        if (isGone(mismatch, before, after)) {
            for (Quirk defect : expected) {
                if (!isGone(mismatch, before, under.apply(together.with(defect, false)))) {
                    return Optional.of(new Explanation(defect, together, after));
                }
            }
        }
        return Optional.empty();
    }

    /** Saves trying a defect on the model where it cannot be the cause. */
    private static boolean mayCause(Quirk defect, Mismatch mismatch) {
        Symptom symptom = mismatch.symptom();
        if (mismatch.fault().isPresent() || symptom.isOfOutline()) {
            return false;
        }
        boolean inReplayedCopy =
                symptom.check().route().filter(Settings.ENDINGS::contains).isPresent();
        return switch (defect.kind()) {
            case DEFECT, VARIATION -> !symptom.isLate();
            case COUNTER_DEFECT -> inReplayedCopy || symptom.field().matches("entries-read|lag");
            case TIMER_DEFECT -> symptom.isLate();
            case REPLICATION_DEFECT -> inReplayedCopy;
            case REWRITE_DEFECT -> symptom.check() == CheckKind.REWRITE;
        };
    }

    /** Whether the step is still compared, the mismatch is not found there, and nothing has taken its place. */
    private static boolean isGone(Mismatch mismatch, Judgement before, Judgement after) {
        List<Mismatch> left = after.mismatches().stream()
                .filter(one -> one.step() <= mismatch.step() && isRival(one, mismatch))
                .toList();
        boolean stillCompared = after.steps() > mismatch.step() + (after.derailed() && !before.derailed() ? 1 : 0);
        return stillCompared && !left.contains(mismatch) && before.mismatches().containsAll(left);
    }

    /** Several copies are compared after the last step, and each can differ for a reason of its own. */
    private static boolean isRival(Mismatch other, Mismatch mismatch) {
        CheckKind check = other.symptom().check();
        boolean apart = check != mismatch.symptom().check()
                && check.route().filter(Settings.ENDINGS::contains).isPresent();
        return other.fault().isEmpty() && !apart;
    }
}

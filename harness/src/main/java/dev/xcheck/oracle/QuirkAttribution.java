package dev.xcheck.oracle;

import dev.xcheck.check.CheckKind;
import dev.xcheck.check.Mismatch;
import dev.xcheck.check.Signature;
import dev.xcheck.check.model.LikeliestRun;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.profile.Switch;
import dev.xcheck.script.StateQueries;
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
import java.util.stream.Stream;

/**
 * Checks a trace, and attributes each mismatch to a {@link Quirk} if imitating that makes the model agree. The rest of
 * the script is then checked with the quirk on.
 */
public final class QuirkAttribution {
    private final Checkers checkers;
    private final Profile ofRelease;
    private final List<Quirk> defects;

    /** A defect, the profile with it on, and the result of the checks under that profile. */
    private record Explanation(Quirk defect, Profile profile, CheckResult checkResult) {}

    public QuirkAttribution(Set<CheckKind> checks, ExpectedBehaviour behaviour) {
        this.checkers = new Checkers(checks, behaviour.fidelity());
        this.ofRelease = behaviour.profile();
        this.defects = Arrays.stream(Quirk.values())
                .filter(quirk -> quirk.isDefect() && behaviour.mayHave(quirk.releases()))
                .sorted(Comparator.comparing(defect -> !ofRelease.has(defect)))
                .toList();
    }

    /** Each defect that is tried costs a whole check, so in a long trace they are sought in its beginnings first. */
    public CheckedTrace check(Trace trace, Profile held) {
        List<Failure> explained = new ArrayList<>();
        Profile profile = held;
        for (Trace part : trace.beginnings().toList()) {
            for (Failure failure : check(part, held, profile).failures()) {
                if (failure.cause().isPresent()) {
                    explained.add(failure.in(trace.script()));
                    profile = profile.with(failure.cause().get(), true);
                }
            }
        }
        CheckedTrace rest = check(trace, held, profile);
        return explained.isEmpty()
                ? rest
                : new CheckedTrace(
                        Stream.concat(explained.stream(), rest.failures().stream())
                                .sorted(Comparator.comparingInt(
                                        failure -> failure.mismatch().step()))
                                .toList(),
                        rest.result());
    }

    private CheckedTrace check(Trace trace, Profile held, Profile imitated) {
        List<Failure> failures = new ArrayList<>();
        Profile profile = imitated;
        // Each mismatch tries the same defects.
        Map<Profile, CheckResult> results = new HashMap<>();
        Function<Profile, CheckResult> under =
                tried -> results.computeIfAbsent(tried, unseen -> checkers.check(trace, tried));
        Map<Profile, LikeliestRun> runs = new HashMap<>();
        CheckResult checkResult = checkers.check(trace, profile);
        Set<Mismatch> settled = new HashSet<>();
        while (!settled.containsAll(checkResult.mismatches())) {
            Mismatch mismatch = checkResult.mismatches().stream()
                    .filter(one -> !settled.contains(one))
                    .findFirst()
                    .orElseThrow();
            Optional<Explanation> explanation = explain(
                    runs.computeIfAbsent(profile, unseen -> new LikeliestRun(trace, unseen)),
                    under,
                    profile,
                    mismatch,
                    checkResult);
            failures.add(new Failure(
                    trace.script(),
                    held,
                    mismatch,
                    explanation.<Switch>map(Explanation::defect),
                    checkResult.triggersOf(mismatch),
                    false));
            if (explanation.isPresent()) {
                profile = explanation.get().profile();
                checkResult = explanation.get().checkResult();
            } else {
                settled.add(mismatch);
            }
        }
        return new CheckedTrace(failures, checkResult);
    }

    private Optional<Explanation> explain(
            LikeliestRun run,
            Function<Profile, CheckResult> under,
            Profile profile,
            Mismatch mismatch,
            CheckResult before) {
        List<Quirk> off = defects.stream()
                .filter(defect -> !profile.has(defect) && mayCause(defect, mismatch))
                .toList();
        for (Quirk defect : worthTrying(off, run, profile, mismatch)) {
            Profile with = profile.with(defect, true);
            CheckResult after = under.apply(with);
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
        CheckResult after = under.apply(together);
        if (isGone(mismatch, before, after)) {
            for (Quirk defect : expected) {
                if (!isGone(mismatch, before, under.apply(together.with(defect, false)))) {
                    // Only this one is imitated from here on, so that each of the others is named if it shows.
                    Profile with = profile.with(defect, true);
                    return Optional.of(new Explanation(defect, with, under.apply(with)));
                }
            }
        }
        return Optional.empty();
    }

    /**
     * Most defects act in the step that shows them, and in a long trace it pays to try those first. Of the rest it
     * tries only the release's own: any other is a new finding whether or not it is named.
     */
    private List<Quirk> worthTrying(List<Quirk> defects, LikeliestRun run, Profile profile, Mismatch mismatch) {
        if (defects.size() < 2 || mismatch.step() < StateQueries.LONG_SCRIPT) {
            return defects;
        }

        return Stream.concat(
                        defects.stream()
                                .filter(defect -> run.differsAt(mismatch.step(), profile, profile.with(defect, true)))
                                .limit(1),
                        defects.stream().filter(ofRelease::has))
                .toList();
    }

    /** A quick test that rules out defects which cannot cause the mismatch, to save replaying the script. */
    private static boolean mayCause(Quirk defect, Mismatch mismatch) {
        Signature signature = mismatch.signature();
        if (mismatch.fault().isPresent() || signature.isOfShape()) {
            return false;
        }
        boolean inReplayedCopy = signature.check().isFinal() || signature.check() == CheckKind.PROPAGATION;
        return switch (defect.kind()) {
            case DEFECT, VARIATION ->
                !signature.isLate() && (inReplayedCopy || !signature.check().isOfSideEffect());
            case INVALIDATION_DEFECT ->
                signature.check() == CheckKind.INVALIDATION
                        || signature.command().equals(Optional.of("EXEC"));
            case TRACKING_DEFECT -> signature.check() == CheckKind.INVALIDATION;
            case EVENT_VARIATION -> signature.check() == CheckKind.EVENTS;
            case KEYS_DEFECT -> signature.check() == CheckKind.KEYS;
            case PROPAGATION_DEFECT -> signature.check() == CheckKind.PROPAGATION;
            case COUNTER_DEFECT -> inReplayedCopy || signature.field().matches("entries-read|lag");
            case TIMER_DEFECT -> signature.isLate();
            case REPLICATION_DEFECT -> inReplayedCopy;
            case REWRITE_DEFECT -> signature.check() == CheckKind.REWRITE || signature.check() == CheckKind.MIGRATE;
            case MIGRATION_DEFECT -> signature.check() == CheckKind.MIGRATE;
            case MEMORY_DEFECT -> signature.check() == CheckKind.MEMORY;
        };
    }

    /** Whether the step is still compared, the mismatch is not found there, and nothing has taken its place. */
    private static boolean isGone(Mismatch mismatch, CheckResult before, CheckResult after) {
        List<Mismatch> left = after.mismatches().stream()
                .filter(one -> one.step() <= mismatch.step() && isRival(one, mismatch))
                .toList();
        boolean stillCompared = after.steps() > mismatch.step() + (after.derailed() && !before.derailed() ? 1 : 0);
        return stillCompared && !left.contains(mismatch) && before.mismatches().containsAll(left);
    }

    /**
     * Whether another mismatch takes this one's place. The final checks share a step, but fail independently, and so do
     * the keys in each.
     */
    private static boolean isRival(Mismatch other, Mismatch mismatch) {
        CheckKind check = other.signature().check();
        boolean apart = check != mismatch.signature().check() && (check.isFinal() || check.isOfSideEffect());
        boolean ofAnotherKey = check.isFinal()
                && !other.evidence().key().equals(mismatch.evidence().key());
        return other.fault().isEmpty() && !apart && !ofAnotherKey;
    }
}

package dev.xcheck.campaign;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.xcheck.finding.Case;
import dev.xcheck.finding.CheckKind;
import dev.xcheck.finding.Finding.Origin;
import dev.xcheck.finding.Finding.Provenance;
import dev.xcheck.finding.Finding.Status;
import dev.xcheck.finding.Signature;
import dev.xcheck.finding.Tolerance;
import dev.xcheck.script.Script;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Sees each failure through to a finding, or counts it as tolerated or not triaged. Failures of one kind are taken in
 * the order of their scripts, so the outcome does not depend on the workers.
 */
final class TriageQueue {
    /** After shrinking has used this share of a fuzzing run, it stops on kinds that already have a new finding. */
    private static final double SHRINKING_SHARE = 0.25;

    /** At the portable level the 1st, the 16th, the 256th and so on of like failures are shrunk. */
    private static final int SAMPLING_BITS = 4;

    /** A failure, and whether it was met in a shrinker's candidate and not in a script of the run. */
    private record Pending(Failure failure, Provenance provenance, boolean incidental) {
        /** The failures that share this are differences at one step. */
        List<Object> place() {
            return List.of(
                    provenance.index(),
                    incidental ? failure : failure.mismatch().step());
        }
    }

    /**
     * How one failure ended.
     *
     * @param covered the signatures that are part of the same finding where they show at the same step
     */
    private record Settled(Pending pending, Optional<Status> status, List<Signature> covered, List<Pending> met) {}

    /** What has been done about failures of one kind. */
    private static final class Kind {
        private int seen;
        private int shrunk;
        private boolean hasNewFinding;
        private final Map<Script, Minimizer.Result> finished = new HashMap<>();
        private final Set<Failure> minima = new LinkedHashSet<>();

        /** Those of the steps at which they failed. */
        private final Set<String> keywords = new HashSet<>();
    }

    private final Bench bench;
    private final RunRecorder recorder;
    private final StepAvoidance avoidance;
    private final TriagePolicy policy;
    private final BooleanSupplier outOfTime;
    private final Map<String, Kind> kinds = new HashMap<>();

    /** The seconds of the run that have not gone into triage, and the time at which that last ended. */
    private double otherSeconds;

    private double triagedUntil;

    TriageQueue(
            Bench bench,
            RunRecorder recorder,
            StepAvoidance avoidance,
            TriagePolicy policy,
            BooleanSupplier outOfTime) {
        this.bench = bench;
        this.recorder = recorder;
        this.avoidance = avoidance;
        this.policy = policy;
        this.outOfTime = outOfTime;
    }

    void triage(Origin origin, List<ScriptResult> scripts) {
        otherSeconds += recorder.seconds() - triagedUntil;
        List<Pending> pending = new ArrayList<>();
        for (ScriptResult checked : scripts) {
            checked.failures()
                    .forEach(failure -> pending.add(
                            new Pending(failure, recorder.provenance(origin, checked.index(), failure), false)));
        }
        for (List<Pending> left = pending; !left.isEmpty(); ) {
            left = settleFirstOfEachStep(left);
        }
        triagedUntil = recorder.seconds();
    }

    /** Gives what is left: the other differences of those steps that no finding covers, and what shrinking has met. */
    private List<Pending> settleFirstOfEachStep(List<Pending> pending) {
        Map<List<Object>, List<Pending>> byPlace =
                pending.stream().collect(groupingBy(Pending::place, LinkedHashMap::new, Collectors.toList()));
        Map<Kind, List<Pending>> byKind = new LinkedHashMap<>();
        for (List<Pending> atStep : byPlace.values()) {
            Kind kind = kinds.computeIfAbsent(kindOf(atStep.get(0).failure()), unseen -> new Kind());
            byKind.computeIfAbsent(kind, unseen -> new ArrayList<>()).add(atStep.get(0));
        }
        List<Settled> settled = bench
                .workers()
                .map(
                        List.copyOf(byKind.entrySet()),
                        kind -> kind.getValue().stream()
                                .map(one -> settle(kind.getKey(), one))
                                .toList())
                .stream()
                .flatMap(List::stream)
                .toList();
        List<Pending> left = new ArrayList<>();
        for (Settled first : settled) {
            requireNonNull(byPlace.get(first.pending().place())).stream()
                    .skip(1)
                    .forEach(other -> {
                        if (first.status().isPresent()
                                && first.covered().contains(other.failure().signature())
                                && first.pending().failure().isAtSameStep(other.failure())) {
                            recorder.count(first.status().get());
                        } else {
                            left.add(other);
                        }
                    });
        }
        left.sort(Comparator.comparing(Pending::provenance, Provenance.EARLIEST_FIRST));
        settled.forEach(one -> left.addAll(one.met()));
        return left;
    }

    /** A corrupted server fails in many ways, all slow to shrink, so those are one kind. */
    private String kindOf(Failure failure) {
        return bench.knownIssues()
                .corruptionIn(failure)
                .filter(stored -> policy == TriagePolicy.FUZZ && failure.cause().isEmpty() && bench.isOfRelease(stored))
                .map(Case::id)
                .orElseGet(failure::dedupKey);
    }

    private Settled settle(Kind kind, Pending pending) {
        Failure failure = pending.failure();
        kind.seen++;
        Optional<KnownIssues.Match> known = bench.knownIssues().matchUnshrunk(failure);
        if (known.isPresent()) {
            recorder.enterOnce(failure, known.get(), pending.provenance());
            return new Settled(
                    pending, Optional.of(known.get().status()), known.get().signatures(), List.of());
        }
        Optional<String> skipped = reasonToSkip(kind, pending);
        Optional<Minimizer.Result> result =
                skipped.isPresent() ? Optional.empty() : Minimizer.minimize(failure, bench, kind.finished);
        if (result.isEmpty()) {
            recorder.notTriaged(skipped.orElse("the run was stopped"), failure);
        } else if (!result.get().confirmed() && bench.restsOnElapsedTime(failure)) {
            recorder.tolerate(Tolerance.SLOW_MACHINE, failure);
        } else {
            return enter(kind, pending, result.get());
        }
        return new Settled(pending, Optional.empty(), List.of(), List.of());
    }

    private Optional<String> reasonToSkip(Kind kind, Pending pending) {
        Failure failure = pending.failure();
        if (!bench.options().scope().checks().contains(failure.check())) {
            if (failure.isFault() && !pending.incidental()) {
                recorder.gap("a " + failure.check() + " ended scripts, and --checks leaves that check out: "
                        + failure.signature().kind());
            }
            return Optional.of("--checks leaves its check out");
        }
        if (kind.hasNewFinding && (isOverBudget() || !policy.shrinksAnother(failure, kind.seen, kind.shrunk))) {
            return Optional.of("a failure with the same signature is a new finding already");
        }
        if (bench.isPortable() && !isSampled(kind, failure)) {
            return Optional.of(
                    "at the portable level, one with the same signature, steps, keywords and sizes was shrunk");
        }
        return pending.incidental() && kind.shrunk > 0
                ? Optional.of("it was met while shrinking, and one with the same signature has been triaged")
                : Optional.empty();
    }

    /**
     * Another implementation differs several times in every script, and to shrink all that would take many minutes. Of the
     * failures that hold a minimum already found, those with a new keyword in the failing step are shrunk, and ever
     * fewer of the rest.
     */
    private boolean isSampled(Kind kind, Failure failure) {
        Stream<Failure> minima =
                Stream.concat(kind.minima.stream(), bench.knownIssues().excusedMinimaLike(failure));
        // Which are sampled does not depend on the baseline, so that an update meets the same ones in each pass.
        boolean hasNewKeyword = kind.keywords.addAll(failure.failingPattern().keywords());
        boolean isDue =
                Integer.bitCount(kind.seen) == 1 && Integer.numberOfTrailingZeros(kind.seen) % SAMPLING_BITS == 0;
        return hasNewKeyword
                || isDue
                || failure.evidentFingerprint().isPresent()
                || minima.noneMatch(failure::contains);
    }

    private boolean isOverBudget() {
        return policy == TriagePolicy.FUZZ
                && (outOfTime.getAsBoolean() || otherSeconds < (1 - SHRINKING_SHARE) * recorder.seconds());
    }

    private Settled enter(Kind kind, Pending pending, Minimizer.Result result) {
        Optional<KnownIssues.Match> match = bench.knownIssues().matchMinimum(result.smallest());
        Status status = recorder.enter(result, match, pending.provenance());
        kind.shrunk++;
        kind.minima.addAll(result.shortest());
        kind.hasNewFinding |= status == Status.NEW
                || (status.isUnexcused() && pending.failure().check() == CheckKind.HANG);
        if (policy == TriagePolicy.FUZZ && result.confirmed()) {
            avoidance.consider(result.smallest(), kind.seen, recorder.stats().scripts());
        }
        List<Signature> covered =
                status.isUnexcused() ? result.signatures() : match.orElseThrow().signatures();
        List<Pending> met = new ArrayList<>();
        for (Failure other : result.others()) {
            recorder.see(1);
            // A gate that has failed needs no more, and on another implementation each would lead to yet others.
            if (!other.isFault() && (bench.isPortable() || (status.isUnexcused() && policy == TriagePolicy.GATE))) {
                recorder.notTriaged("it was met in a shrinker's candidate, and in no script of the run", other);
            } else {
                Provenance from = pending.provenance();
                met.add(new Pending(other, recorder.provenance(from.origin(), from.index(), other), true));
            }
        }
        return new Settled(pending, Optional.of(status), covered, met);
    }
}

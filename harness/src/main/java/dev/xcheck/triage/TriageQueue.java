package dev.xcheck.triage;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.xcheck.check.CheckKind;
import dev.xcheck.check.Signature;
import dev.xcheck.oracle.Failure;
import dev.xcheck.result.Finding.Origin;
import dev.xcheck.result.Finding.Provenance;
import dev.xcheck.result.Finding.Status;
import dev.xcheck.script.StateQueries;
import dev.xcheck.target.Workers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/**
 * Triages a round's failures: each becomes part of a finding, or is counted as tolerated or not triaged. Those of one
 * group are taken in the order of their scripts, so the outcome does not depend on the workers.
 */
public final class TriageQueue implements Triager {

    /** A failure, and whether it was met in a shrinker's candidate and not in a script of the run. */
    private record Pending(Failure failure, Provenance provenance, boolean incidental) {
        /** A key that is the same for the differences at one step of one script, or for all in a slow one. */
        List<Object> place() {
            return List.of(
                    provenance.index(),
                    incidental
                            ? failure
                            : isSlow() ? "any step" : failure.mismatch().step());
        }

        /**
         * Whether it needs shrinking to be told, and that takes long. Its script's later failures may be its
         * consequences.
         */
        boolean isSlow() {
            return provenance.origin() == Origin.GENERATED
                    && failure.cause().isEmpty()
                    && ShrinkingCost.isSlow(failure.script());
        }
    }

    /** How one failure ended. The {@code covered} signatures at the same step are part of its finding. */
    private record Settled(Pending pending, Optional<Status> status, List<Signature> covered, List<Pending> met) {}

    private final Triage triage;
    private final RunRecorder recorder;
    private final TriagePolicy policy;

    private final Map<String, FailureGroup> groups = new ConcurrentHashMap<>();

    public TriageQueue(Triage triage, TriagePolicy policy) {
        this.triage = triage;
        this.recorder = triage.recorder();
        this.policy = policy;
    }

    @Override
    public void triage(Origin origin, List<ScriptResult> scripts) {
        List<Pending> pending = new ArrayList<>();
        for (ScriptResult checked : scripts) {
            checked.failures()
                    .forEach(failure -> pending.add(
                            new Pending(failure, recorder.provenance(origin, checked.index(), failure), false)));
        }
        for (List<Pending> left = pending; !left.isEmpty(); ) {
            left = settleFirstOfEachStep(left);
        }
    }

    /** Triages the first failure of each step. Returns the rest that no finding covers, and those met in shrinking. */
    private List<Pending> settleFirstOfEachStep(List<Pending> pending) {
        Map<List<Object>, List<Pending>> byPlace =
                pending.stream().collect(groupingBy(Pending::place, LinkedHashMap::new, Collectors.toList()));
        Map<FailureGroup, List<Pending>> byGroup = new LinkedHashMap<>();
        for (List<Pending> atStep : byPlace.values()) {
            FailureGroup group =
                    groups.computeIfAbsent(policy.groupOf(atStep.get(0).failure()), unseen -> new FailureGroup());
            byGroup.computeIfAbsent(group, unseen -> new ArrayList<>()).add(atStep.get(0));
        }
        Workers workers = triage.oracle().workers();
        List<Settled> settled = workers.map(List.copyOf(byGroup.entrySet()), this::settleInOrder).stream()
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
                        } else if (other.isSlow() && first.status().equals(Optional.of(Status.NEW))) {
                            recorder.notTriaged(
                                    "it comes after a new finding in a script that is slow to shrink", other.failure());
                        } else {
                            left.add(other);
                        }
                    });
        }
        left.sort(Comparator.comparing(Pending::provenance, Provenance.EARLIEST_FIRST));
        settled.forEach(one -> left.addAll(one.met()));
        return left;
    }

    private List<Settled> settleInOrder(Map.Entry<FailureGroup, List<Pending>> group) {
        // Other scripts may be triaged at the same time.
        synchronized (group.getKey()) {
            return group.getValue().stream()
                    .map(one -> settle(group.getKey(), one))
                    .toList();
        }
    }

    private Settled settle(FailureGroup group, Pending pending) {
        Failure failure = pending.failure();
        group.seen++;
        Optional<KnownIssues.Match> known = triage.knownIssues().matchUnshrunk(failure);
        // A known failure is listed unshrunk, unless its script is too long for that.
        if (known.isPresent()
                && (group.shrunk > 0
                        || !StateQueries.areCut(failure.script())
                        || pending.provenance().origin() != Origin.STORED)) {
            recorder.enterOnce(failure, known.get(), pending.provenance());
            return new Settled(
                    pending, Optional.of(known.get().status()), known.get().signatures(), List.of());
        }
        Optional<String> skipped = reasonToSkip(group, pending);
        skipped.ifPresent(why -> recorder.notTriaged(why, failure));
        Optional<Triage.Entered> entered =
                skipped.isPresent() ? Optional.empty() : triage.minimize(failure, pending.provenance(), group.finished);
        return entered.map(finding -> follow(group, pending, finding))
                .orElseGet(() -> new Settled(pending, Optional.empty(), List.of(), List.of()));
    }

    private Optional<String> reasonToSkip(FailureGroup group, Pending pending) {
        Failure failure = pending.failure();
        if (triage.isLeftOut(failure, pending.incidental())) {
            return Optional.of(Triage.CHECK_LEFT_OUT);
        }
        if ((group.hasNewFinding || policy.isFound(failure)) && !policy.shrinksAnother(failure, group)) {
            return Optional.of("a failure with the same signature is a new finding already");
        }

        return pending.incidental() && group.shrunk > 0
                ? Optional.of("it was met while shrinking, and one with the same signature has been triaged")
                : Optional.empty();
    }

    /** Records what a failure was shrunk to, and returns the other failures that came up on the way. */
    private Settled follow(FailureGroup group, Pending pending, Triage.Entered entered) {
        Minimizer.Result result = entered.result();
        Status status = entered.status();
        group.shrunk++;

        group.hasNewFinding |= status == Status.NEW
                || (status.isUnexcused() && pending.failure().check() == CheckKind.HANG);
        if (result.confirmed()) {
            policy.shrunk(result.smallest(), group);
        }
        List<Signature> covered = status.isUnexcused()
                ? result.signatures()
                : entered.match().orElseThrow().signatures();
        List<Pending> met = new ArrayList<>();
        for (Failure other : result.others()) {
            recorder.see(1);
            if (triage.waives(other)) {
                continue;
            }
            if (!other.isFault() && !policy.triagesCandidatesOf(status)) {
                recorder.notTriaged("it was met in a shrinker's candidate, and in no script of the run", other);
            } else {
                Provenance from = pending.provenance();
                met.add(new Pending(other, recorder.provenance(from.origin(), from.index(), other), true));
            }
        }
        return new Settled(pending, Optional.of(status), covered, met);
    }
}

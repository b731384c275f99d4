package dev.xcheck.triage;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.xcheck.check.CheckKind;
import dev.xcheck.check.Severity;
import dev.xcheck.check.Tolerance;
import dev.xcheck.oracle.Failure;
import dev.xcheck.result.Finding.Origin;
import dev.xcheck.result.Finding.Provenance;
import dev.xcheck.result.Finding.Status;
import dev.xcheck.result.RunListener;
import dev.xcheck.script.Footprint;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Triage for another implementation, which differs thousands of times in a run. A failure belongs to a case or to a
 * finding if it has its signature and holds its {@link Footprint}. Only the others are shrunk, the shortest first.
 */
public final class PortableTriage implements Triager {
    /** @param step that of the run's script from which the failure has come, perhaps by way of another script */
    private record Pending(Failure failure, Provenance provenance, int step, boolean incidental) {}

    private record Found(Footprint footprint, Status status) {}

    /** What became of a failure, and the failures that are left to triage because of it. */
    private record Settled(Pending pending, boolean isNew, List<Failure> others) {}

    private final Triage triage;
    private final RunRecorder recorder;
    private final Optional<Severity> stopsAt;
    private final BooleanSupplier outOfTime;
    private final RunListener listener;
    private final Map<String, List<Found>> found = new ConcurrentHashMap<>();

    /**
     * @param stopsAt the least severity of a new finding after which the rest of its script is left alone. That rest
     *     takes another course than when the baseline was written, and would show old bugs in new ways
     */
    public PortableTriage(Triage triage, Optional<Severity> stopsAt, BooleanSupplier outOfTime, RunListener listener) {
        this.triage = triage;
        this.recorder = triage.recorder();
        this.stopsAt = stopsAt;
        this.outOfTime = outOfTime;
        this.listener = listener;
    }

    @Override
    public synchronized void triage(Origin origin, List<ScriptResult> scripts) {
        List<Pending> left = scripts.stream()
                .flatMap(script -> script.failures().stream()
                        .map(failure -> new Pending(
                                failure,
                                recorder.provenance(origin, script.index(), failure),
                                failure.mismatch().step(),
                                false)))
                .toList();
        while (!left.isEmpty()) {
            left = settleEarliest(left.stream().filter(not(this::isKnown)).toList());
        }
    }

    private boolean isKnown(Pending pending) {
        Optional<KnownIssues.Match> match = triage.knownIssues().matchUnshrunk(pending.failure());
        match.ifPresent(known -> recorder.enterOnce(pending.failure(), known, pending.provenance()));
        return match.isPresent();
    }

    /** Settles all the failures, or the earliest of each script if a new one ends it. Gives what is left. */
    private List<Pending> settleEarliest(List<Pending> pending) {
        Map<Long, Integer> earliest =
                pending.stream().collect(toMap(one -> one.provenance().index(), Pending::step, Math::min));
        Predicate<Pending> isDue = one ->
                stopsAt.isEmpty() || earliest.getOrDefault(one.provenance().index(), 0) == one.step();
        Map<String, List<Pending>> groups = pending.stream()
                .filter(isDue)
                .sorted(Comparator.comparingInt(one -> one.failure().mismatch().step()))
                .collect(groupingBy(one -> one.provenance().dedupKey(), LinkedHashMap::new, Collectors.toList()));
        List<Settled> settled = triage
                .oracle()
                .workers()
                .map(
                        List.copyOf(groups.values()),
                        group -> group.stream().map(this::settle).toList())
                .stream()
                .flatMap(List::stream)
                .toList();

        Set<Long> ended = settled.stream()
                .filter(one -> one.isNew()
                        && stopsAt.filter(one.pending().failure().mismatch().severity()::isAtLeast)
                                .isPresent())
                .map(one -> one.pending().provenance().index())
                .collect(toSet());
        List<Pending> left = new ArrayList<>();
        settled.forEach(one ->
                one.others().forEach(other -> follow(one.pending(), other).ifPresent(left::add)));
        for (Pending later : pending.stream().filter(not(isDue)).toList()) {
            if (ended.contains(later.provenance().index())) {
                recorder.notTriaged("it comes after a new finding in its script", later.failure());
            } else {
                left.add(later);
            }
        }
        return left;
    }

    private Optional<Pending> follow(Pending from, Failure other) {
        recorder.see(1);
        Provenance provenance = recorder.provenance(
                from.provenance().origin(), from.provenance().index(), other);
        return triage.waives(other) ? Optional.empty() : Optional.of(new Pending(other, provenance, from.step(), true));
    }

    private Settled settle(Pending pending) {
        Failure failure = pending.failure();
        List<Found> alike = found.computeIfAbsent(pending.provenance().dedupKey(), unseen -> new ArrayList<>());
        Footprint footprint = Fingerprint.footprint(failure);
        Optional<Found> earlier = alike.stream()
                .filter(one -> one.footprint().isWithin(footprint))
                .findFirst();
        if (earlier.isPresent()) {
            recorder.count(earlier.get().status());
            return new Settled(pending, true, List.of());
        }
        boolean leftOut = triage.isLeftOut(failure, pending.incidental());
        if (leftOut || (!alike.isEmpty() && (outOfTime.getAsBoolean() || failure.check() == CheckKind.HANG))) {
            recorder.notTriaged(
                    leftOut ? Triage.CHECK_LEFT_OUT : "a failure with the same signature is a new finding already",
                    failure);
            return new Settled(pending, !leftOut, List.of());
        }
        List<Failure> alone = Unwrapping.failuresWithoutTransaction(failure, triage.oracle());
        if (!alone.isEmpty()) {
            recorder.tolerate(Tolerance.NOT_OF_TRANSACTION, failure);
            return new Settled(pending, false, alone);
        }
        return minimize(pending, alike);
    }

    private Settled minimize(Pending pending, List<Found> alike) {
        Failure failure = pending.failure();
        Minimizer.Result result = new PortableMinimizer(
                        failure, triage.oracle(), triage.avoidance().harmfulBeyond(failure))
                .minimize();
        if (triage.oracle().workers().whyStopped().isPresent() && failure.check() != CheckKind.CRASH) {
            recorder.notTriaged("the run was stopped", failure);
            return new Settled(pending, false, List.of());
        } else if (!result.confirmed() && PortableMinimizer.restsOnElapsedTime(failure)) {
            recorder.tolerate(Tolerance.SLOW_MACHINE, failure);
            return new Settled(pending, false, List.of());
        }
        Failure minimum = result.smallest();
        Status status = recorder.enter(
                result,
                Fingerprint.byFootprint(minimum),
                triage.knownIssues().matchMinimum(minimum),
                pending.provenance());
        alike.add(new Found(Fingerprint.footprint(minimum), status));
        recorder.tell(listener);
        // Once the minimum is an accepted case, all else that its script shows must be accepted too.
        return new Settled(
                pending, status.isUnexcused(), stopsAt.isEmpty() && result.confirmed() ? result.others() : List.of());
    }
}

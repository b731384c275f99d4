package dev.xcheck.triage;

import dev.xcheck.cases.Case;
import dev.xcheck.cases.Waiver;
import dev.xcheck.check.CheckKind;
import dev.xcheck.check.Signature;
import dev.xcheck.check.Suppression;
import dev.xcheck.check.Suppressions;
import dev.xcheck.check.Tolerance;
import dev.xcheck.oracle.Failure;
import dev.xcheck.result.DifferenceCounts;
import dev.xcheck.result.Finding;
import dev.xcheck.result.Finding.Origin;
import dev.xcheck.result.Finding.Provenance;
import dev.xcheck.result.Finding.Status;
import dev.xcheck.result.ProgressSamples;
import dev.xcheck.result.RunListener;
import dev.xcheck.result.RunStats;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BinaryOperator;

/** All that a run has found and counted so far. Workers may write to it at once. */
public final class RunRecorder {

    private final String found;
    private final Workloads workloads;
    private final long startNanos = System.nanoTime();
    private final Map<String, Finding> findings = new TreeMap<>();
    private final Set<String> untested = new TreeSet<>();
    private final Map<Long, Map<String, Status>> byStoredCase = new HashMap<>();
    private final Suppressions suppressions = new Suppressions();
    private final Set<String> gaps = new LinkedHashSet<>();
    private final List<String> lost = new ArrayList<>();
    private long seen;
    private long fresh;
    private long known;
    private RunStats stats = RunStats.NONE;
    private ProgressSamples progress = ProgressSamples.NONE;

    /** Starts the run's clock. {@code found} is the provenance that filed cases get. */
    public RunRecorder(String found, Workloads workloads) {
        this.found = found;
        this.workloads = workloads;
    }

    Workloads workloads() {
        return workloads;
    }

    public double seconds() {
        return (System.nanoTime() - startNanos) / 1e9;
    }

    public Provenance provenance(Origin origin, long index, Failure failure) {
        return new Provenance(
                origin, index, Fingerprint.dedupKey(failure), seconds(), workloads.placeOf(origin, index, failure));
    }

    /** Records a failure that needs no more shrinking as a finding, and returns its status. */
    Status enter(Minimizer.Result result, Optional<KnownIssues.Match> match, Provenance provenance) {
        Failure minimal = result.smallest();
        return enter(
                result,
                result.confirmed()
                        ? Fingerprint.of(minimal)
                        : Fingerprint.evidentIn(minimal)
                                .orElse(new Fingerprint.OfMinimum(minimal.signature(), List.of())),
                match,
                provenance);
    }

    Status enter(
            Minimizer.Result result,
            Fingerprint fingerprint,
            Optional<KnownIssues.Match> match,
            Provenance provenance) {
        Finding finding = FindingBuilder.of(result, fingerprint, match, provenance, found);
        add(finding);
        count(finding.status());
        return finding.status();
    }

    /** Records an unshrunk failure as a finding, with the ways in which its script fails at that step. */
    public Status enter(
            Failure failure, List<Signature> signatures, Optional<KnownIssues.Match> match, Provenance provenance) {
        return enter(new Minimizer.Result(failure, true, signatures, List.of(), Optional.empty()), match, provenance);
    }

    /** Counts an excused failure. It becomes an unshrunk finding only if its bug has none yet. */
    synchronized void enterOnce(Failure failure, KnownIssues.Match match, Provenance provenance) {
        String id = match.stored().id();
        if (findings.containsKey(match.status() + " " + id)) {
            attribute(provenance, id, match.status());
            count(match.status());
        } else {
            enter(failure, List.of(), Optional.of(match), provenance);
        }
    }

    /** Counts differences as seen. Each must later be counted as new, known, tolerated or not triaged. */
    public synchronized void see(long differences) {
        seen += differences;
    }

    public synchronized void count(Status status) {
        if (status.isUnexcused()) {
            fresh++;
        } else {
            known++;
        }
    }

    public void tolerate(Tolerance tolerance, Failure failure) {
        suppressions.tolerate(tolerance, failure.script(), failure.mismatch().step());
    }

    void waive(Waiver waiver, Failure failure) {
        suppressions.note(
                Suppression.Kind.TOLERATED,
                waiver.reason(),
                1,
                () -> failure.script().steps().get(failure.mismatch().step()));
    }

    void notTriaged(String reason, Failure failure) {
        suppressions.note(
                Suppression.Kind.NOT_TRIAGED,
                reason,
                1,
                () -> failure.script().steps().get(failure.mismatch().step()));
    }

    /** Counts what scripts have shown, what was tolerated in them, and what was left out of them. */
    public synchronized void account(List<ScriptResult> scripts) {
        for (ScriptResult checked : scripts) {
            seen += checked.differences();
            checked.suppressions().forEach(suppressions::add);
        }
    }

    /** Notes that something which was asked for has gone unchecked. */
    public synchronized void gap(String what) {
        gaps.add(what);
    }

    /** Notes that something which ran when the baseline was written cannot run now. */
    public synchronized void lose(String what) {
        lost.add(what);
    }

    public synchronized DifferenceCounts differences() {
        return new DifferenceCounts(seen, fresh, known, suppressions.all(), List.copyOf(gaps), List.copyOf(lost));
    }

    /** Records a case that was expected to fail, and passed. */
    public void enterFixed(Case stored, Origin origin) {
        add(FindingBuilder.fixed(stored, new Provenance(origin, 0, "", seconds())));
    }

    private synchronized void add(Finding finding) {
        findings.merge(
                finding.slot(),
                finding,
                finding.status() == Status.NEW ? RunRecorder::simplerOf : RunRecorder::earlierOf);
        attribute(finding.provenance(), finding.id(), finding.status());
    }

    private synchronized void attribute(Provenance provenance, String id, Status status) {
        if (provenance.origin() == Origin.STORED && status != Status.FIXED) {
            byStoredCase
                    .computeIfAbsent(provenance.index(), unseen -> new TreeMap<>())
                    .merge(id, status, BinaryOperator.minBy(Comparator.naturalOrder()));
        }
    }

    /** The status of each finding that a stored case has shown, by ID. A new dedup key is recorded only once. */
    public synchronized Map<String, Status> shownBy(ScriptResult stored) {
        Map<String, Status> shown = new TreeMap<>(byStoredCase.getOrDefault(stored.index(), Map.of()));
        if (shown.isEmpty()) {
            List<String> dedupKeys =
                    stored.failures().stream().map(Fingerprint::dedupKey).toList();
            findings.values().stream()
                    .filter(finding -> finding.status() == Status.NEW
                            && dedupKeys.contains(finding.provenance().dedupKey()))
                    .forEach(finding -> shown.put(finding.id(), Status.NEW));
        }
        return shown;
    }

    /** The finding with the simpler script, and the earlier one's time of discovery. */
    private static Finding simplerOf(Finding first, Finding second) {
        return BinaryOperator.minBy(Finding.SIMPLEST_FIRST)
                .apply(first, second)
                .withProvenance(earlierOf(first, second).provenance());
    }

    private static Finding earlierOf(Finding first, Finding second) {
        return Provenance.EARLIEST_FIRST.compare(first.provenance(), second.provenance()) <= 0 ? first : second;
    }

    public synchronized boolean hasFailed(CheckKind check) {
        return findings.values().stream()
                .anyMatch(finding ->
                        finding.status().isUnexcused() && finding.signature().check() == check);
    }

    public synchronized boolean hasFailing(String id) {
        return findings.values().stream()
                .anyMatch(finding -> finding.id().equals(id) && finding.status() != Status.FIXED);
    }

    /** Whether a generated script has shown this finding, and it was confirmed and is new. */
    public synchronized boolean hasFoundNew(String id) {
        return findings.values().stream()
                .anyMatch(finding -> finding.id().equals(id)
                        && finding.status() == Status.NEW
                        && finding.provenance().origin() == Origin.GENERATED);
    }

    public synchronized List<Finding> findings() {
        return List.copyOf(findings.values());
    }

    public synchronized void count(List<RunStats> parts) {
        List<RunStats> all = new ArrayList<>(parts);
        all.add(stats);
        stats = RunStats.sum(all);
        progress = progress.then(seconds(), stats.commands());
    }

    /** Up to now. */
    public synchronized ProgressSamples progress() {
        return progress.then(seconds(), stats.commands());
    }

    public synchronized void tell(RunListener listener) {
        listener.progressed(seconds(), stats, findings());
    }

    public synchronized RunStats stats() {
        return stats;
    }

    public synchronized void leaveOut(String whatAndWhy) {
        untested.add(whatAndWhy);
    }

    public synchronized List<String> untested() {
        return List.copyOf(untested);
    }
}

package dev.xcheck.campaign;

import dev.xcheck.finding.Accounting;
import dev.xcheck.finding.Case;
import dev.xcheck.finding.Case.Header;
import dev.xcheck.finding.CheckKind;
import dev.xcheck.finding.Finding;
import dev.xcheck.finding.Finding.Origin;
import dev.xcheck.finding.Finding.Provenance;
import dev.xcheck.finding.Finding.Status;
import dev.xcheck.finding.Identity;
import dev.xcheck.finding.Mismatch;
import dev.xcheck.finding.Mismatch.Evidence;
import dev.xcheck.finding.Pace;
import dev.xcheck.finding.Severity;
import dev.xcheck.finding.Shape;
import dev.xcheck.finding.Suppression;
import dev.xcheck.finding.Suppressions;
import dev.xcheck.finding.Symptom;
import dev.xcheck.finding.Tally;
import dev.xcheck.finding.Tolerance;
import dev.xcheck.script.Trace;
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
final class Ledger {

    private final String found;
    private final long startNanos = System.nanoTime();
    private final Map<String, Finding> findings = new TreeMap<>();
    private final Set<String> untested = new TreeSet<>();
    private final Map<Long, Map<String, Status>> byStoredCase = new HashMap<>();
    private final Suppressions suppressions = new Suppressions();
    private final Set<String> gaps = new LinkedHashSet<>();
    private long seen;
    private long fresh;
    private long known;
    private Tally tally = Tally.NONE;
    private Pace pace = Pace.NONE;

    /** Starts the run's clock. {@code found} is the provenance that filed cases get. */
    Ledger(String found) {
        this.found = found;
    }

    double seconds() {
        return (System.nanoTime() - startNanos) / 1e9;
    }

    Provenance provenance(Origin origin, long index, Sighting sighting) {
        return new Provenance(origin, index, sighting.lead(), seconds());
    }

    /** Enters a failure that needs no more shrinking, and gives its status. */
    Status enter(Minimizer.Result result, Optional<KnownIssues.Match> match, Provenance provenance) {
        Sighting minimal = result.smallest();
        Status matched = match.map(KnownIssues.Match::status).orElse(Status.NEW);
        Status status = matched.isUnexcused() && !result.confirmed() ? Status.FLAKY : matched;
        Optional<Case> stored = match.map(KnownIssues.Match::stored);
        Identity identity = result.confirmed()
                ? minimal.identity()
                : minimal.evidentIdentity().orElse(new Identity.OfMinimum(minimal.symptom(), List.of()));
        String bug = minimal.cause().isPresent() || stored.isEmpty()
                ? identity.id()
                : stored.get().id();
        String id = minimal.gone() ? Filing.goneId(bug) : bug;
        Mismatch mismatch = minimal.reported();
        add(new Finding(
                id,
                minimal.evidentIdentity().isPresent()
                        || stored.flatMap(reviewed -> reviewed.header(Header.KNOWN))
                                .isPresent(),
                status,
                mismatch.symptom(),
                mismatch.severity(),
                Filing.asCase(minimal, result.signatures(), id, stored, found),
                mismatch.step(),
                mismatch.evidence(),
                mismatch.fault().map(Trace.Fault::log).filter(log -> !log.isBlank()),
                provenance));
        count(status);
        return status;
    }

    /** Enters a failure as it was seen, with the ways in which its script fails at that step. */
    Status enter(Sighting failure, List<Symptom> signatures, Optional<KnownIssues.Match> match, Provenance provenance) {
        return enter(new Minimizer.Result(failure, true, signatures, List.of(), List.of()), match, provenance);
    }

    /** Counts an excused failure. It is entered, unshrunk, only if nothing has shown its bug yet. */
    synchronized void enterOnce(Sighting failure, KnownIssues.Match match, Provenance provenance) {
        String id = match.stored().id();
        if (findings.containsKey(match.status() + " " + id)) {
            attribute(provenance, id, match.status());
            count(match.status());
        } else {
            enter(failure, List.of(), Optional.of(match), provenance);
        }
    }

    /** Counts differences that a check has seen. Each must then be counted once more, by how it ends. */
    synchronized void see(long differences) {
        seen += differences;
    }

    synchronized void count(Status status) {
        if (status.isUnexcused()) {
            fresh++;
        } else {
            known++;
        }
    }

    void tolerate(Tolerance tolerance, Sighting failure) {
        suppressions.tolerate(tolerance, failure.script(), failure.mismatch().step());
    }

    void notTriaged(String reason, Sighting failure) {
        suppressions.note(
                Suppression.Kind.NOT_TRIAGED,
                reason,
                1,
                () -> failure.script().steps().get(failure.mismatch().step()));
    }

    /** Counts what scripts have shown, what was tolerated in them, and what was left out of them. */
    synchronized void account(List<Checked> scripts) {
        for (Checked checked : scripts) {
            seen += checked.differences();
            checked.suppressions().forEach(suppressions::add);
        }
    }

    /** Notes that something which was asked for has gone unchecked. */
    synchronized void gap(String what) {
        gaps.add(what);
    }

    synchronized Accounting accounting(List<String> lost) {
        return new Accounting(seen, fresh, known, suppressions.all(), List.copyOf(gaps), lost);
    }

    /** Enters a case that was expected to fail, and passed. */
    void enterFixed(Case stored, Origin origin) {
        int step = stored.step().orElse(stored.script().steps().size() - 1);
        Symptom symptom = new Symptom(
                stored.check().orElse(CheckKind.REPLY),
                stored.header(Header.FIELD).orElse("reply").replaceAll(".*\\.(?=[a-z])", ""),
                Shape.of(stored.script().steps().get(step)).command(),
                "");
        String expected = stored.header(Header.EXPECTED).orElse("");
        add(new Finding(
                stored.id(),
                stored.quirk().isPresent() || stored.header(Header.KNOWN).isPresent(),
                Status.FIXED,
                symptom,
                symptom.check() == CheckKind.CRASH ? Severity.CRASH : Severity.REPLY,
                stored,
                step,
                Evidence.of(expected, expected),
                Optional.empty(),
                new Provenance(origin, 0, "", seconds())));
    }

    private synchronized void add(Finding finding) {
        findings.merge(finding.slot(), finding, finding.status() == Status.NEW ? Ledger::simplerOf : Ledger::earlierOf);
        attribute(finding.provenance(), finding.id(), finding.status());
    }

    private synchronized void attribute(Provenance provenance, String id, Status status) {
        if (provenance.origin() == Origin.STORED && status != Status.FIXED) {
            byStoredCase
                    .computeIfAbsent(provenance.index(), unseen -> new TreeMap<>())
                    .merge(id, status, BinaryOperator.minBy(Comparator.naturalOrder()));
        }
    }

    /**
     * The status of each finding that a stored case has shown, by ID. A lead that has proved new is not entered twice.
     */
    synchronized Map<String, Status> shownBy(Checked stored) {
        Map<String, Status> shown = new TreeMap<>(byStoredCase.getOrDefault(stored.index(), Map.of()));
        if (shown.isEmpty()) {
            List<String> leads = stored.sightings().stream().map(Sighting::lead).toList();
            findings.values().stream()
                    .filter(finding -> finding.status() == Status.NEW
                            && leads.contains(finding.provenance().lead()))
                    .forEach(finding -> shown.put(finding.id(), Status.NEW));
        }
        return shown;
    }

    /** The simpler script, found when the first was. */
    private static Finding simplerOf(Finding first, Finding second) {
        return BinaryOperator.minBy(Finding.SIMPLEST_FIRST)
                .apply(first, second)
                .withProvenance(earlierOf(first, second).provenance());
    }

    private static Finding earlierOf(Finding first, Finding second) {
        return Provenance.EARLIEST_FIRST.compare(first.provenance(), second.provenance()) <= 0 ? first : second;
    }

    synchronized boolean hasFailing(String id) {
        return findings.values().stream()
                .anyMatch(finding -> finding.id().equals(id) && finding.status() != Status.FIXED);
    }

    /** Whether a generated script has shown this finding, and it was confirmed and is new. */
    synchronized boolean hasFoundNew(String id) {
        return findings.values().stream()
                .anyMatch(finding -> finding.id().equals(id)
                        && finding.status() == Status.NEW
                        && finding.provenance().origin() == Origin.GENERATED);
    }

    synchronized List<Finding> findings() {
        return List.copyOf(findings.values());
    }

    synchronized void count(List<Tally> parts) {
        List<Tally> all = new ArrayList<>(parts);
        all.add(tally);
        tally = Tally.sum(all);
        pace = pace.then(seconds(), tally.commands());
    }

    /** Up to now. */
    synchronized Pace pace() {
        return pace.then(seconds(), tally.commands());
    }

    synchronized Tally tally() {
        return tally;
    }

    synchronized void leaveOut(String whatAndWhy) {
        untested.add(whatAndWhy);
    }

    synchronized List<String> untested() {
        return List.copyOf(untested);
    }
}

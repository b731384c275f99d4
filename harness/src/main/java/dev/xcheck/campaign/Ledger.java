package dev.xcheck.campaign;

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
import dev.xcheck.finding.Symptom;
import dev.xcheck.finding.Tally;
import dev.xcheck.script.Trace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BinaryOperator;

/** All that a run has found and counted so far. Workers may write to it at once. */
final class Ledger {
    private final Recognition recognition;
    private final String found;
    private final long startNanos = System.nanoTime();
    private final Map<String, Finding> findings = new TreeMap<>();
    private final Set<String> untested = new TreeSet<>();
    private final Map<Long, Map<String, Status>> byStoredCase = new HashMap<>();
    private Tally tally = Tally.NONE;
    private Pace pace = Pace.NONE;

    /** Starts the run's clock. {@code found} is the provenance that filed cases get. */
    Ledger(Recognition recognition, String found) {
        this.recognition = recognition;
        this.found = found;
    }

    double seconds() {
        return (System.nanoTime() - startNanos) / 1e9;
    }

    Provenance provenance(Origin origin, long index, Sighting sighting) {
        return new Provenance(origin, index, sighting.lead(), seconds());
    }

    /** Enters a sighting that needs no more shrinking, and gives its status. */
    Status enter(Sighting minimal, Provenance provenance) {
        Optional<Recognition.Known> known = recognition.find(minimal);
        Optional<Case> stored = known.map(Recognition.Known::stored);
        Status status = known.filter(Recognition.Known::excused).isPresent() ? Status.KNOWN : Status.NEW;
        String id = minimal.cause().isPresent() || stored.isEmpty()
                ? minimal.identity().id()
                : stored.get().id();
        boolean named = minimal.evidentIdentity().isPresent()
                || stored.flatMap(reviewed -> reviewed.header(Header.KNOWN)).isPresent();
        add(finding(minimal, id, named, status, stored, provenance));
        return status;
    }

    /** Enters a known bug as its own case showed it, unless it is entered already. */
    void enterOnce(Recognition.Known known, Provenance provenance) {
        if (!hasFailing(known.stored().id())) {
            enter(known.shown(), provenance);
        } else {
            attribute(provenance, known.stored().id(), known.excused() ? Status.KNOWN : Status.NEW);
        }
    }

    Status enter(Triage.Result result, Provenance provenance) {
        Sighting sighting = result.smallest();
        if (result.confirmed()) {
            return enter(sighting, provenance);
        }
        Identity identity = sighting.evidentIdentity()
                .orElse(new Identity.OfMinimum(sighting.mismatch().symptom(), List.of()));
        Status status = recognition.excuses(identity) ? Status.KNOWN : Status.FLAKY;
        add(finding(sighting, identity.id(), false, status, Optional.empty(), provenance));
        return status;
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

    private Finding finding(
            Sighting sighting, String bug, boolean named, Status status, Optional<Case> stored, Provenance provenance) {
        Mismatch mismatch = sighting.reported();
        String id = sighting.gone() ? Filing.goneId(bug) : bug;
        return new Finding(
                id,
                named,
                status,
                mismatch.symptom(),
                mismatch.severity(),
                Filing.asCase(sighting, id, stored, found),
                mismatch.step(),
                mismatch.evidence(),
                mismatch.fault().map(Trace.Fault::log).filter(log -> !log.isBlank()),
                provenance);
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

    synchronized boolean hasFoundNew() {
        return findings.values().stream().anyMatch(finding -> finding.status() == Status.NEW);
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

package dev.xcheck.campaign;

import dev.xcheck.campaign.Examiner.Examination;
import dev.xcheck.check.WrittenReplies;
import dev.xcheck.finding.Case;
import dev.xcheck.finding.CheckKind;
import dev.xcheck.finding.Finding.Origin;
import dev.xcheck.finding.Finding.Status;
import dev.xcheck.finding.Replayed;
import dev.xcheck.finding.Suppressions;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.script.Trace;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Runs stored cases, confirms those that fail as they declare, and reports those that fail otherwise or no longer. */
final class Replay {
    private final Bench bench;
    private final Options options;
    private final Standing standing;
    private final Ledger ledger;
    private final Profile intended;
    private final Steering steering;
    private final CaseResults fared;
    private final List<Case> passed = new ArrayList<>();
    private final Map<Case, String> unchecked = new LinkedHashMap<>();

    /** One case's run, with the failures that the case declares. */
    private record Result(Case stored, Checked checked, List<Sighting> declared) {}

    /** Cases are held to intended behaviour, so that one about a defect fails wherever the defect is. */
    Replay(Bench bench, Ledger ledger, Steering steering) {
        this.bench = bench;
        this.standing = new Standing(bench);
        this.ledger = ledger;
        this.steering = steering;
        this.fared = new CaseResults(bench, ledger);
        this.options = bench.options();
        this.intended = bench.probes().profile().withoutDefects();
    }

    /** Runs the cases that can excuse a failure only once they are confirmed, and have not run yet. Reports nothing. */
    void confirmStoredCases() {
        run(options.expectation().cases().stream()
                .filter(stored -> standing.isAccepted(stored)
                        || (standing.shouldFail(stored)
                                && stored.quirk().isEmpty()
                                && stored.trigger().isEmpty()))
                .filter(stored ->
                        !bench.wasReplayed(stored) && standing.obstacle(stored).isEmpty())
                .toList());
    }

    /** Reports on the cases, and gives what they showed that has yet to be triaged. */
    List<Checked> check(List<Case> cases) {
        leaveOut(cases);
        List<Result> results = run(cases.stream()
                .filter(stored -> standing.obstacle(stored).isEmpty())
                .toList());
        if (results.stream().anyMatch(result -> !result.checked().sightings().isEmpty())) {
            confirmStoredCases();
        }
        List<Checked> all = results.stream().map(Result::checked).toList();
        // Every shard replays every case, to confirm it, but counts only the commands of its own.
        ledger.count(all.stream()
                .filter(checked -> options.shard().owns(checked.index()))
                .map(Checked::tally)
                .toList());
        ledger.account(all);
        return results.stream().map(this::report).toList();
    }

    /** Says once for each reason which cases cannot run. The report lists them all. */
    private void leaveOut(List<Case> cases) {
        Map<String, List<String>> byReason = new TreeMap<>();
        cases.forEach(stored -> standing.obstacle(stored).ifPresent(why -> {
            byReason.computeIfAbsent(why, unseen -> new ArrayList<>()).add(stored.source());
            notRun(stored, why);
        }));
        byReason.forEach((why, sources) -> ledger.leaveOut(
                sources.get(0) + (sources.size() > 1 ? " and " + (sources.size() - 1) + " more" : "") + ": " + why));
    }

    private void notRun(Case stored, String why) {
        fared.notRun(stored, why);
        unchecked.put(stored, why);
    }

    /** The cases that were not checked to their end, each with the reason. */
    Map<Case, String> unchecked() {
        return unchecked;
    }

    /** The cases that were expected to fail, and passed. */
    List<Case> passed() {
        return List.copyOf(passed);
    }

    List<Replayed> fared() {
        return fared.all();
    }

    /** The cases whose harm generated scripts must not repeat: those that fail, and will not be reported for it. */
    List<Case> harmful() {
        return options.expectation().cases().stream()
                .filter(stored -> standing.mustBeAvoided(stored) && !passed.contains(stored))
                .toList();
    }

    private List<Result> run(List<Case> cases) {
        List<Integer> indexes = IntStream.range(0, cases.size()).boxed().toList();
        List<Optional<Checked>> runs = bench.workers()
                .map(indexes, index -> run(cases.get(index)).map(trace -> judge(cases.get(index), index, trace)));
        return indexes.stream()
                .flatMap(index -> runs.get(index).map(checked -> confirm(cases.get(index), checked)).stream())
                .toList();
    }

    /** Whether damaged memory brings a server down depends on what it did before, so such a case gets a new one. */
    private Optional<Trace> run(Case stored) {
        return standing.isKnownCrash(stored)
                ? bench.workers().runOnNewServer(standing.script(stored))
                : bench.workers().run(standing.script(stored));
    }

    /** A written reply counts where the server agrees with the model in that step, and has kept up with it so far. */
    private Checked judge(Case stored, int index, Trace trace) {
        Examination examination = bench.examine(trace, intended);
        List<Sighting> sightings = new ArrayList<>(examination.sightings());
        WrittenReplies.judge(stored, trace)
                .filter(mismatch ->
                        !bench.isContrasted() && options.scope().checks().contains(CheckKind.REPLY))
                .filter(mismatch -> mismatch.step() < examination.judgement().steps()
                        && sightings.stream()
                                .noneMatch(other -> other.mismatch().step() <= mismatch.step()
                                        && !other.symptom().isOfOutline()))
                .filter(mismatch -> trace.script()
                        .steps()
                        .get(mismatch.step())
                        .equals(stored.script().steps().get(mismatch.step())))
                .ifPresent(mismatch -> sightings.add(new Sighting(trace.script(), intended, mismatch)));
        return Checked.of(index, trace, new Examination(sightings, examination.judgement()), new Suppressions());
    }

    private Result confirm(Case stored, Checked checked) {
        bench.noteReplayed(stored);
        List<Sighting> declared = checked.sightings().stream()
                .filter(sighting ->
                        standing.isAboutABug(stored) && bench.knownIssues().confirm(stored, sighting))
                .toList();
        if (standing.isAccepted(stored)) {
            declared.forEach(steering::avoid);
        }
        return new Result(stored, checked, declared);
    }

    /** Gives the failures that are left to triage. */
    private Checked report(Result result) {
        Case stored = result.stored();
        Checked checked = result.checked();
        List<Sighting> left = new ArrayList<>(checked.sightings());
        for (Sighting sighting : checked.sightings()) {
            boolean own = result.declared().contains(sighting);
            if ((own || sighting.symptom().manner().equals(WrittenReplies.MANNER)) && left.remove(sighting)) {
                enter(
                        sighting,
                        own ? Optional.of(bench.knownIssues().matchOwn(stored, sighting)) : Optional.empty(),
                        checked,
                        left);
            }
        }
        if (checked.tally().commands() < checked.tally().planned() && !endsInItsOwnFault(result)) {
            unchecked.put(
                    stored,
                    "only " + checked.tally().commands() + " of its "
                            + checked.tally().planned() + " commands could be compared");
        }
        if (!checked.sightings().isEmpty()) {
            fared.failed(stored, checked, !result.declared().isEmpty());
        } else if (checked.tally().completed() == 0) {
            notRun(stored, "it could not be checked to its last step");
        } else {
            standing.doubtAboutPass(stored).ifPresentOrElse(why -> notRun(stored, why), () -> reportPass(stored));
        }
        return checked.keeping(left::contains);
    }

    private static boolean endsInItsOwnFault(Result result) {
        return result.declared().stream()
                .anyMatch(sighting -> sighting.isFault()
                        && sighting.mismatch().step()
                                == sighting.script().steps().size() - 1);
    }

    /** The other differences of the step are part of the finding, unless it is excused and does not declare them. */
    private void enter(Sighting sighting, Optional<KnownIssues.Match> match, Checked checked, List<Sighting> left) {
        Optional<KnownIssues.Match> excuse =
                match.filter(known -> !known.status().isUnexcused());
        List<Sighting> alongside = left.stream()
                .filter(sighting::isAtSameStep)
                .filter(other ->
                        excuse.stream().allMatch(known -> known.signatures().contains(other.symptom())))
                .toList();
        Status status = ledger.enter(
                sighting,
                alongside.stream().map(Sighting::symptom).toList(),
                match,
                ledger.provenance(Origin.STORED, checked.index(), sighting));
        alongside.forEach(other -> ledger.count(status));
        left.removeAll(alongside);
    }

    private void reportPass(Case stored) {
        // A case about a missing feature passes on a model without it; there, the probe has the say.
        if (standing.isFixedIfItPasses(stored) && !ledger.hasFailing(stored.id())) {
            ledger.enterFixed(stored, Origin.STORED);
            passed.add(stored);
            fared.fixed(stored);
        } else {
            fared.passed(stored);
        }
    }
}

package dev.xcheck.campaign;

import dev.xcheck.check.WrittenReplies;
import dev.xcheck.finding.Case;
import dev.xcheck.finding.CheckKind;
import dev.xcheck.finding.Finding.Origin;
import dev.xcheck.finding.Replayed;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.script.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Runs stored cases, learns from those that fail as recorded, and reports those that fail otherwise or no longer. */
final class Replay {
    private final Bench bench;
    private final Options options;
    private final Standing standing;
    private final Ledger ledger;
    private final Profile intended;
    private final Steering steering;
    private final CaseResults fared;
    private final List<Case> passed = new ArrayList<>();

    /**
     * One case's run.
     *
     * @param recorded the sightings that are the failure which the case was stored for
     * @param misspelt a written reply that the server did not give, though it agrees with the model
     */
    private record Result(Case stored, Checked checked, List<Sighting> recorded, Optional<Sighting> misspelt) {}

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

    /** Learns what those cases show that should fail on this server and have not run yet. Reports nothing. */
    void learnFromStoredCases() {
        List<Case> unseen = options.expectation().cases().stream()
                .filter(stored -> bench.recognition().isUnseen(stored) && standing.shouldFail(stored))
                .filter(stored ->
                        stored.quirk().isEmpty() && standing.obstacle(stored).isEmpty())
                .toList();
        run(unseen).forEach(this::learn);
    }

    /** Reports on the cases, and gives what they showed that has yet to be shrunk and identified. */
    List<Checked> check(List<Case> cases) {
        leaveOut(cases);
        List<Result> results = run(cases.stream()
                .filter(stored -> standing.obstacle(stored).isEmpty())
                .toList());
        results.forEach(this::learn);
        results.forEach(this::report);
        // Every shard replays every case, to learn from it, but counts only its own.
        ledger.count(results.stream()
                .map(Result::checked)
                .filter(checked -> options.shard().owns(checked.index()))
                .map(Checked::tally)
                .toList());
        return results.stream().map(Replay::unexplained).toList();
    }

    /** Says once for each reason which cases cannot run. The report lists them all. */
    private void leaveOut(List<Case> cases) {
        Map<String, List<String>> byReason = new TreeMap<>();
        cases.forEach(stored -> standing.obstacle(stored).ifPresent(why -> {
            byReason.computeIfAbsent(why, unseen -> new ArrayList<>()).add(stored.source());
            fared.notRun(stored, why);
        }));
        byReason.forEach((why, sources) -> ledger.leaveOut(
                sources.get(0) + (sources.size() > 1 ? " and " + (sources.size() - 1) + " more" : "") + ": " + why));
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
                .map(standing::avoidedIfUnrecognisable)
                .toList();
    }

    private List<Result> run(List<Case> cases) {
        List<Integer> indexes = IntStream.range(0, cases.size()).boxed().toList();
        return bench
                .workers()
                .map(indexes, index -> run(cases.get(index)).map(trace -> judge(cases.get(index), index, trace)))
                .stream()
                .flatMap(Optional::stream)
                .toList();
    }

    /** Whether damaged memory brings a server down depends on what it did before, so such a case gets a new one. */
    private Optional<Trace> run(Case stored) {
        return standing.isKnownCrash(stored)
                ? bench.workers().runOnNewServer(standing.script(stored))
                : bench.workers().run(standing.script(stored));
    }

    private Result judge(Case stored, int index, Trace trace) {
        Checked checked = Checked.of(index, trace, bench.examine(trace, intended));
        Optional<Sighting> misspelt = WrittenReplies.judge(stored, trace)
                .filter(mismatch -> checked.sightings().isEmpty() && !bench.isContrasted())
                .filter(mismatch -> trace.script()
                        .steps()
                        .get(mismatch.step())
                        .equals(stored.script().steps().get(mismatch.step())))
                .filter(mismatch -> options.scope().checks().contains(CheckKind.REPLY))
                .map(mismatch -> new Sighting(trace.script(), intended, mismatch, Optional.empty()));

        List<Sighting> recorded = misspelt.map(List::of).orElse(checked.sightings()).stream()
                .filter(sighting -> standing.records(stored, sighting))
                .toList();
        return new Result(stored, checked, recorded, misspelt);
    }

    private void learn(Result result) {
        Case stored = result.stored();
        bench.recognition().seen(stored);
        for (Sighting sighting : result.recorded()) {
            bench.recognition().learn(new Recognition.Known(stored, sighting, standing.isExcused(stored)));
            if (standing.isAccepted(stored)) {
                steering.avoid(sighting);
            }
        }
    }

    private void report(Result result) {
        Case stored = result.stored();
        List<Sighting> settled =
                result.recorded().isEmpty() ? result.misspelt().stream().toList() : result.recorded();
        settled.forEach(sighting -> ledger.enter(
                sighting, ledger.provenance(Origin.STORED, result.checked().index(), sighting)));
        if (!settled.isEmpty() || !result.checked().sightings().isEmpty()) {
            fared.failed(stored, result.checked(), !result.recorded().isEmpty());
        } else if (result.checked().tally().completed() == 0) {
            fared.notRun(stored, "it could not be checked to its last step");
        } else {
            standing.doubtAboutPass(stored).ifPresentOrElse(why -> fared.notRun(stored, why), () -> reportPass(stored));
        }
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

    private static Checked unexplained(Result result) {
        return result.checked().keeping(sighting -> !result.recorded().contains(sighting));
    }
}

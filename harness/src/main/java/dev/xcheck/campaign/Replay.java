package dev.xcheck.campaign;

import dev.xcheck.check.WrittenReplies;
import dev.xcheck.finding.Case;
import dev.xcheck.finding.Case.Header;
import dev.xcheck.finding.CheckKind;
import dev.xcheck.finding.Finding.Origin;
import dev.xcheck.finding.Replayed;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.script.Route;
import dev.xcheck.script.Script;
import dev.xcheck.script.Settings;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Runs stored cases, learns from those that fail as recorded, and reports those that fail otherwise or no longer. */
final class Replay {
    private final Bench bench;
    private final Options options;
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
        this.ledger = ledger;
        this.steering = steering;
        this.fared = new CaseResults(bench, ledger);
        this.options = bench.options();
        this.intended = bench.probes().profile().withoutDefects();
    }

    /** Learns what those cases show that should fail on this server and have not run yet. Reports nothing. */
    void learnFromStoredCases() {
        List<Case> unseen = options.expectation().cases().stream()
                .filter(stored -> bench.recognition().isUnseen(stored) && shouldFail(stored))
                .filter(stored -> stored.quirk().isEmpty() && whyNot(stored).isEmpty())
                .toList();
        run(unseen).forEach(this::learn);
    }

    /** Reports on the cases, and gives what they showed that has yet to be shrunk and identified. */
    List<Checked> check(List<Case> cases) {
        leaveOut(cases);
        List<Result> results =
                run(cases.stream().filter(stored -> whyNot(stored).isEmpty()).toList());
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
        cases.forEach(stored -> whyNot(stored).ifPresent(why -> {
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
                .filter(stored ->
                        (bench.isContrasted() ? shouldFail(stored) : isExcused(stored)) && !passed.contains(stored))
                .map(this::avoidedIfUnrecognisable)
                .toList();
    }

    /** A case that cannot have the node limits that it asks for may not show its bug, which would then seem new. */
    private Case avoidedIfUnrecognisable(Case stored) {
        Settings settings = stored.script().settings();
        boolean deprived = !settings.config().isEmpty()
                && settings.endings().isEmpty()
                && !bench.workers().fitting().keepsSettingsOf(stored.script());
        return stored.header(Header.NEEDS)
                .filter(needs -> deprived)
                .map(needs -> stored.with(Header.AVOID, needs))
                .orElse(stored);
    }

    private Optional<String> whyNot(Case stored) {
        Script script = script(stored);
        // A defect of replication shows in the AOF too, and must be learnt from whichever of them is compared.
        if (script.settings().endings().isEmpty() && stored.check().isPresent() && !isFullyChecked(stored)) {
            return Optional.of(checkIsOff(stored));
        }
        boolean onlyRefusesACopy = script.steps().get(script.steps().size() - 1) instanceof Step.Restore;
        if (isKnownCrash(stored) && !onlyRefusesACopy && !bench.workers().canStartServers()) {
            return Optional.of("it would crash a server that xcheck cannot start again");
        }
        if (bench.isContrasted()
                && shouldFail(stored)
                && stored.header(Header.AVOID).isPresent()) {
            return Optional.of("its harm would outlast it on one of the two servers");
        }
        return bench.workers().fitting().obstacle(stored.withScript(script)).or(() -> bench.obstacle(script));
    }

    private static String checkIsOff(Case stored) {
        return stored.check().map(check -> "the " + check + " check").orElse("a check")
                + " is off, or cannot run on this server";
    }

    /** Whether the check that the case is about runs; for a case that names none, whether all do. */
    private boolean isFullyChecked(Case stored) {
        return stored.check()
                .map(bench::runs)
                .orElse(options.scope().checks().containsAll(EnumSet.allOf(CheckKind.class)));
    }

    private boolean isKnownCrash(Case stored) {
        return stored.check().equals(Optional.of(CheckKind.CRASH)) && shouldFail(stored);
    }

    /** The script without the comparisons that are off or cannot be made. */
    private Script script(Case stored) {
        Script script = stored.script();
        Set<Route> endings = new HashSet<>(script.settings().endings());
        endings.retainAll(bench.routes());
        return script.withSettings(script.settings().withEndings(endings));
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
        return isKnownCrash(stored)
                ? bench.workers().runOnNewServer(script(stored))
                : bench.workers().run(script(stored));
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
        // Another implementation may fail a case about some release for any reason of its own.
        boolean aboutABug = shouldFail(stored) || (stored.header(Header.KNOWN).isPresent() && !bench.goesByLikeness());
        List<Sighting> recorded = misspelt.map(List::of).orElse(checked.sightings()).stream()
                .filter(sighting -> aboutABug
                        && Filing.isRecorded(isAccepted(stored) ? sighting.reported() : sighting.mismatch(), stored))
                .toList();
        return new Result(stored, checked, recorded, misspelt);
    }

    private void learn(Result result) {
        Case stored = result.stored();
        bench.recognition().seen(stored);
        for (Sighting sighting : result.recorded()) {
            bench.recognition().learn(new Recognition.Known(stored, sighting, isExcused(stored)));
            if (isAccepted(stored)) {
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
        } else if (!isFullyChecked(stored) && (stored.check().isPresent() || shouldFail(stored))) {
            fared.notRun(stored, checkIsOff(stored));
        } else if (shouldFail(stored) && !bench.workers().fitting().keepsSettingsOf(stored.script())) {
            fared.notRun(stored, "it passes, but under other node limits than its own");
        } else {
            reportPass(stored);
        }
    }

    private void reportPass(Case stored) {
        // A case about a missing feature passes on a model without it; there, the probe has the say.
        if ((bench.isContrasted() ? isAccepted(stored) : shouldFail(stored)) && !ledger.hasFailing(stored.id())) {
            ledger.enterFixed(stored, Origin.STORED);
            passed.add(stored);
            fared.fixed(stored);
        } else {
            fared.passed(stored);
        }
    }

    private static Checked unexplained(Result result) {
        Checked checked = result.checked();
        List<Sighting> left = new ArrayList<>(checked.sightings());
        left.removeAll(result.recorded());
        return new Checked(checked.index(), left, checked.fault(), checked.tally());
    }

    /** Accepting a known defect accepts all that its own case shows, of which a baseline's copy records only one part. */
    private boolean isExcused(Case stored) {
        return shouldFail(stored)
                && (!(options.expectation().strict() || bench.isContrasted())
                        || options.expectation().baseline().stream()
                                .anyMatch(accepted -> accepted.id().equals(stored.id())));
    }

    private boolean shouldFail(Case stored) {
        return isAccepted(stored)
                || bench.sides().anyMatch(side -> stored.known().contains(side.release()));
    }

    private boolean isAccepted(Case stored) {
        return options.expectation().baseline().contains(stored);
    }
}

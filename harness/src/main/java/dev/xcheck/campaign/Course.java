package dev.xcheck.campaign;

import static java.util.stream.Collectors.joining;

import dev.xcheck.finding.Case;
import dev.xcheck.finding.CheckKind;
import dev.xcheck.finding.Finding.Origin;
import dev.xcheck.finding.Listener;
import dev.xcheck.finding.Mode;
import dev.xcheck.finding.Run;
import dev.xcheck.finding.Tolerance;
import dev.xcheck.generate.Plan;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Stream;

/** One run while it goes on. */
final class Course {
    /** A gate that has failed gains nothing from restarting the server hundreds of times. */
    private static final int FAULTS_IN_A_FAILED_GATE = 20;

    private final Bench bench;
    private final Mode mode;
    private final Budget budget;
    private final Listener listener;
    private final Ledger ledger;
    private final Steering steering = new Steering();
    private final Replay replay;

    Course(Bench bench, Mode mode, Budget budget, Listener listener) {
        this.bench = bench;
        this.mode = mode;
        this.budget = budget;
        this.listener = listener;
        this.ledger = new Ledger(bench.subject() + (budget.equals(Budget.NONE) ? "" : ", seed " + budget.seed()));
        this.replay = new Replay(bench, ledger, steering);
        new TreeSet<>(bench.options().scope().named())
                .stream()
                        .filter(check -> !bench.runs(check))
                        .forEach(check -> ledger.gap("--checks names " + check + ", which cannot run on this server"));
    }

    void enterProbes(TriagePolicy policy) {
        List<Sighting> minimal = Stream.concat(bench.departures().stream(), bench.failedTrials().stream())
                .filter(shown ->
                        !shown.isFault() || bench.options().scope().checks().contains(shown.check()))
                .toList();
        for (Sighting shown : minimal) {
            // A case that needs what the server lacks shows nothing in a replay, so its probe confirms it.
            bench.options().expectation().baseline().stream()
                    .filter(stored ->
                            stored.script().steps().equals(shown.script().steps()))
                    .forEach(stored -> bench.knownIssues().confirm(stored, shown));
        }
        replay.confirmStoredCases();
        for (Sighting shown : minimal) {
            ledger.see(1);
            ledger.enter(
                    shown,
                    List.of(),
                    bench.knownIssues().matchMinimum(shown),
                    ledger.provenance(Origin.PROBE, 0, shown));
        }
        if (!bench.isContrasted()) {
            bench.probes().fixed().forEach(quirk -> ledger.enterFixed(Probes.asCase(quirk), Origin.PROBE));
        }
        List<Checked> odd = Checked.ofProbes(bench.oddAnswers());
        ledger.account(odd);
        triage(queue(policy), Origin.PROBE, odd);
    }

    void replay(List<Case> cases) {
        triage(queue(TriagePolicy.EXHAUSTIVE), Origin.STORED, replay.check(cases));
    }

    /** Gives no pass unless each of the cases that were replayed has been checked to its end. */
    void requireEveryCase() {
        replay.unchecked().forEach((stored, why) -> ledger.gap(stored.source() + " was not checked: " + why));
    }

    /** A server that refuses a script's commands, as it should, has shown nothing about what the script is for. */
    void requireFeaturesOf(List<Case> cases) {
        for (Case stored : cases) {
            CaseResults.lackingFeature(stored, bench.probes().profile())
                    .ifPresent(why -> ledger.gap(stored.source() + " was not checked: " + why));
        }
    }

    void generate(TriagePolicy policy) {
        Optional<Plan> plan = Planning.plan(bench, mode == Mode.FUZZ, ledger::leaveOut);
        if (plan.isEmpty()) {
            bench.workers().stop("--resp 3 leaves nothing to generate: the server does not speak RESP3");
            return;
        }
        Planning.gap(bench).ifPresent(ledger::gap);
        replay.harmful().forEach(stored -> steering.ban(stored).ifPresent(ledger::leaveOut));
        try {
            generate(new Generation(bench, ledger, steering, plan.get(), budget), queue(policy));
        } catch (RuntimeException e) {
            // What a long run has found so far is still worth reporting.
            bench.workers()
                    .stop("internal error: " + e
                            + Arrays.stream(e.getStackTrace())
                                    .limit(1)
                                    .map(frame -> " at " + frame)
                                    .collect(joining()));
        }
    }

    private void generate(Generation generation, TriageQueue queue) {
        long faults = 0;
        while (generation.hasNext()) {
            if (mode == Mode.GATE
                    && (hasFailed(CheckKind.HANG)
                            || (faults >= FAULTS_IN_A_FAILED_GATE && hasFailed(CheckKind.CRASH)))) {
                ledger.leaveOut("the remaining generated scripts: the server kept going down");
                return;
            }
            List<Checked> round = generation.nextRound();
            triage(queue, Origin.GENERATED, round);
            faults += round.stream()
                    .filter(checked -> checked.fault().isPresent())
                    .count();
            if (mode == Mode.FUZZ) {
                avoidHarmFound();
            }
        }
    }

    /** Damage that outlasts a script has been reported once it is found, and would only hide the rarer bugs. */
    private void avoidHarmFound() {
        for (Case stored : bench.options().expectation().cases()) {
            if (ledger.hasFoundNew(stored.id())) {
                steering.ban(stored).ifPresent(ledger::leaveOut);
                bench.guardAgainst(stored);
            }
        }
        bench.corruptionGuard().triggers().stream().map(TriggerGuard::reason).forEach(ledger::leaveOut);
    }

    private TriageQueue queue(TriagePolicy policy) {
        return new TriageQueue(bench, ledger, steering, policy, () -> budget.isOver(ledger.seconds()));
    }

    private boolean hasFailed(CheckKind check) {
        return ledger.findings().stream()
                .anyMatch(finding ->
                        finding.status().isUnexcused() && finding.symptom().check() == check);
    }

    void shrinkFirst(Case pasted) {
        List<Sighting> shown = replay.check(List.of(Case.of(pasted.source(), pasted.script()))).stream()
                .flatMap(script -> script.sightings().stream())
                .toList();
        boolean entered = false;
        for (Sighting failure : shown) {
            Optional<Minimizer.Result> result =
                    entered ? Optional.empty() : Minimizer.minimize(failure, bench, new HashMap<>());
            if (result.isEmpty()) {
                ledger.notTriaged("shrink takes only the first mismatch", failure);
            } else if (!result.get().confirmed() && bench.restsOnElapsedTime(failure)) {
                ledger.tolerate(Tolerance.SLOW_MACHINE, failure);
            } else {
                ledger.enter(
                        result.get(),
                        bench.knownIssues().matchMinimum(result.get().smallest()),
                        ledger.provenance(Origin.STORED, 0, failure));
                entered = true;
            }
        }
    }

    private void triage(TriageQueue queue, Origin origin, List<Checked> scripts) {
        queue.triage(origin, scripts);
        listener.progressed(ledger.seconds(), ledger.tally(), ledger.findings());
    }

    /** The cases that were expected to fail, and passed. */
    List<Case> passedCases() {
        return replay.passed();
    }

    Run result() {
        Options options = bench.options();
        bench.contrast().flatMap(Contrast::untested).ifPresent(ledger::leaveOut);
        // Fuzzing shards file cases as they go, so their corpora need not agree.
        String scope = options.describe()
                + (mode == Mode.FUZZ
                        ? ""
                        : " scripts=" + budget.scripts() + " corpus="
                                + Options.fingerprint(options.expectation().corpus()));
        return new Run(
                bench.subject(),
                new Run.Terms(mode, budget.seed(), scope, options.failOn()),
                options.shard(),
                ledger.seconds(),
                ledger.tally(),
                ledger.accounting(mode == Mode.GATE ? Locking.lost(bench) : List.of()),
                ledger.pace(),
                ledger.untested(),
                bench.notices(),
                ledger.findings(),
                replay.fared(),
                bench.workers().whyStopped());
    }
}

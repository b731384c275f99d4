package dev.xcheck.campaign;

import static java.util.stream.Collectors.joining;

import dev.xcheck.finding.Case;
import dev.xcheck.finding.CheckKind;
import dev.xcheck.finding.Finding.Origin;
import dev.xcheck.finding.RunListener;
import dev.xcheck.finding.RunMode;
import dev.xcheck.finding.RunResult;
import dev.xcheck.finding.Tolerance;
import dev.xcheck.generate.Plan;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Stream;

/** One run while it goes on. */
final class CampaignRun {
    /** A gate that has failed gains nothing from restarting the server hundreds of times. */
    private static final int FAULTS_IN_A_FAILED_GATE = 20;

    private final Bench bench;
    private final RunMode mode;
    private final Budget budget;
    private final RunListener listener;
    private final RunRecorder recorder;
    private final StepAvoidance avoidance = new StepAvoidance();
    private final CaseReplay replay;

    CampaignRun(Bench bench, RunMode mode, Budget budget, RunListener listener) {
        this.bench = bench;
        this.mode = mode;
        this.budget = budget;
        this.listener = listener;
        this.recorder =
                new RunRecorder(bench.description() + (budget.equals(Budget.NONE) ? "" : ", seed " + budget.seed()));
        this.replay = new CaseReplay(bench, recorder, avoidance);
        new TreeSet<>(bench.options().scope().named())
                .stream()
                        .filter(check -> !bench.runs(check))
                        .forEach(
                                check -> recorder.gap("--checks names " + check + ", which cannot run on this server"));
    }

    void enterProbes(TriagePolicy policy) {
        List<Failure> minimal = Stream.concat(bench.departures().stream(), bench.failedTrials().stream())
                .filter(shown ->
                        !shown.isFault() || bench.options().scope().checks().contains(shown.check()))
                .toList();
        for (Failure shown : minimal) {
            // A case that needs what the server lacks shows nothing in a replay, so its probe confirms it.
            bench.options().expectation().baseline().stream()
                    .filter(stored ->
                            stored.script().steps().equals(shown.script().steps()))
                    .forEach(stored -> bench.knownIssues().confirm(stored, shown));
        }
        replay.confirmStoredCases();
        for (Failure shown : minimal) {
            recorder.see(1);
            recorder.enter(
                    shown,
                    List.of(),
                    bench.knownIssues().matchMinimum(shown),
                    recorder.provenance(Origin.PROBE, 0, shown));
        }
        if (!bench.isContrasted()) {
            bench.probes().fixed().forEach(quirk -> recorder.enterFixed(SwitchProbes.asCase(quirk), Origin.PROBE));
        }
        List<ScriptResult> odd = ScriptResult.ofProbes(bench.oddAnswers());
        recorder.account(odd);
        triage(queue(policy), Origin.PROBE, odd);
    }

    void replay(List<Case> cases) {
        triage(queue(TriagePolicy.EXHAUSTIVE), Origin.STORED, replay.check(cases));
    }

    /** Gives no pass unless each of the cases that were replayed has been checked to its end. */
    void requireEveryCase() {
        replay.unchecked().forEach((stored, why) -> recorder.gap(stored.source() + " was not checked: " + why));
    }

    /** A server that refuses a script's commands, as it should, has shown nothing about what the script is for. */
    void requireFeaturesOf(List<Case> cases) {
        for (Case stored : cases) {
            CaseResults.lackingFeature(stored, bench.probes().profile())
                    .ifPresent(why -> recorder.gap(stored.source() + " was not checked: " + why));
        }
    }

    void generate(TriagePolicy policy) {
        Optional<Plan> plan = PlanBuilder.plan(bench, mode == RunMode.FUZZ, recorder::leaveOut);
        if (plan.isEmpty()) {
            bench.workers().stop("--resp 3 leaves nothing to generate: the server does not speak RESP3");
            return;
        }
        PlanBuilder.gap(bench).ifPresent(recorder::gap);
        replay.harmful().forEach(stored -> avoidance.ban(stored).ifPresent(recorder::leaveOut));
        try {
            generate(new ScriptRounds(bench, recorder, avoidance, plan.get(), budget), queue(policy));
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

    private void generate(ScriptRounds generation, TriageQueue queue) {
        long faults = 0;
        while (generation.hasNext()) {
            if (mode == RunMode.GATE
                    && (hasFailed(CheckKind.HANG)
                            || (faults >= FAULTS_IN_A_FAILED_GATE && hasFailed(CheckKind.CRASH)))) {
                recorder.leaveOut("the remaining generated scripts: the server kept going down");
                return;
            }
            List<ScriptResult> round = generation.nextRound();
            triage(queue, Origin.GENERATED, round);
            faults += round.stream()
                    .filter(checked -> checked.fault().isPresent())
                    .count();
            if (mode == RunMode.FUZZ) {
                avoidHarmFound();
            }
        }
    }

    /** Damage that outlasts a script has been reported once it is found, and would only hide the rarer bugs. */
    private void avoidHarmFound() {
        for (Case stored : bench.options().expectation().cases()) {
            if (recorder.hasFoundNew(stored.id())) {
                avoidance.ban(stored).ifPresent(recorder::leaveOut);
                bench.guardAgainst(stored);
            }
        }
        bench.corruptionGuard().triggers().stream().map(TriggerGuard::reason).forEach(recorder::leaveOut);
    }

    private TriageQueue queue(TriagePolicy policy) {
        return new TriageQueue(bench, recorder, avoidance, policy, () -> budget.isOver(recorder.seconds()));
    }

    private boolean hasFailed(CheckKind check) {
        return recorder.findings().stream()
                .anyMatch(finding ->
                        finding.status().isUnexcused() && finding.signature().check() == check);
    }

    void shrinkFirst(Case pasted) {
        List<Failure> shown = replay.check(List.of(Case.of(pasted.source(), pasted.script()))).stream()
                .flatMap(script -> script.failures().stream())
                .toList();
        boolean entered = false;
        for (Failure failure : shown) {
            Optional<Minimizer.Result> result =
                    entered ? Optional.empty() : Minimizer.minimize(failure, bench, new HashMap<>());
            if (result.isEmpty()) {
                recorder.notTriaged("shrink takes only the first mismatch", failure);
            } else if (!result.get().confirmed() && bench.restsOnElapsedTime(failure)) {
                recorder.tolerate(Tolerance.SLOW_MACHINE, failure);
            } else {
                recorder.enter(
                        result.get(),
                        bench.knownIssues().matchMinimum(result.get().smallest()),
                        recorder.provenance(Origin.STORED, 0, failure));
                entered = true;
            }
        }
    }

    private void triage(TriageQueue queue, Origin origin, List<ScriptResult> scripts) {
        queue.triage(origin, scripts);
        listener.progressed(recorder.seconds(), recorder.stats(), recorder.findings());
    }

    /** The cases that were expected to fail, and passed. */
    List<Case> passedCases() {
        return replay.passed();
    }

    RunResult result() {
        RunOptions options = bench.options();
        bench.contrast().flatMap(DifferentialOracle::untested).ifPresent(recorder::leaveOut);
        // Fuzzing shards file cases as they go, so their corpora need not agree.
        String scope = options.describe()
                + (mode == RunMode.FUZZ
                        ? ""
                        : " scripts=" + budget.scripts() + " corpus="
                                + RunOptions.fingerprint(options.expectation().corpus()));
        return new RunResult(
                bench.description(),
                new RunResult.Terms(mode, budget.seed(), scope, options.failOn()),
                options.shard(),
                recorder.seconds(),
                recorder.stats(),
                recorder.differences(mode == RunMode.GATE ? BaselineLocking.lost(bench) : List.of()),
                recorder.progress(),
                recorder.untested(),
                bench.notices(),
                recorder.findings(),
                replay.fared(),
                bench.workers().whyStopped());
    }
}

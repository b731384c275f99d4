package dev.xcheck.campaign;

import dev.xcheck.cases.Case;
import dev.xcheck.check.CheckKind;
import dev.xcheck.generate.builder.Plan;
import dev.xcheck.oracle.Failure;
import dev.xcheck.oracle.Oracle;
import dev.xcheck.oracle.SwitchProbes;
import dev.xcheck.result.Finding.Origin;
import dev.xcheck.result.RunListener;
import dev.xcheck.result.RunMode;
import dev.xcheck.result.RunResult;
import dev.xcheck.script.Trace;
import dev.xcheck.target.TriggerGuard;
import dev.xcheck.target.Workers;
import dev.xcheck.text.InternalErrors;
import dev.xcheck.text.TextFormat;
import dev.xcheck.triage.CasePolicy;
import dev.xcheck.triage.KnownIssues;
import dev.xcheck.triage.RunRecorder;
import dev.xcheck.triage.ScriptResult;
import dev.xcheck.triage.Triage;
import dev.xcheck.triage.TriagePolicy;
import dev.xcheck.triage.Triager;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** The state of one run, and the stages that gate, fuzz and replay share. */
record CampaignRun(
        RunMode mode,
        RunOptions options,
        Budget budget,
        Triage triage,
        CaseReplay cases,
        Function<TriagePolicy, Triager> triagers,
        RunListener listener) {
    /** Reports what the probes have shown. */
    void enterProbes(TriagePolicy policy) {
        Oracle oracle = triage.oracle();
        KnownIssues knownIssues = triage.knownIssues();
        List<Failure> minimal = Stream.concat(oracle.departures().stream(), oracle.target().failedTrials().stream())
                .filter(shown -> !shown.isFault() || options.scope().checks().contains(shown.check()))
                .toList();
        for (Failure shown : minimal) {
            // A case that needs a feature which the server lacks cannot be replayed, so its probe confirms it.
            options.expectation().baseline().stream()
                    .filter(stored ->
                            stored.script().steps().equals(shown.script().steps()))
                    .forEach(stored -> knownIssues.confirm(stored, shown));
        }
        cases.confirmStoredCases();
        for (Failure shown : minimal) {
            recorder().see(1);
            recorder()
                    .enter(
                            shown,
                            List.of(),
                            knownIssues.matchMinimum(shown),
                            recorder().provenance(Origin.PROBE, 0, shown));
        }
        oracle.heldToItsRelease().stream()
                .flatMap(server -> server.probes().fixed().stream())
                .forEach(quirk -> recorder().enterFixed(SwitchProbes.asCase(quirk), Origin.PROBE));
        List<ScriptResult> odd = ScriptResult.ofProbes(oracle.oddAnswers());
        recorder().account(odd);
        triage(triagers.apply(policy), Origin.PROBE, odd);
    }

    /** Lists what the probes have shown as a notice. It is a finding only if a script shows it too. */
    void noteProbes() {
        Oracle oracle = triage.oracle();
        List<String> shown = Stream.of(oracle.departures(), oracle.target().failedTrials(), oracle.oddAnswers())
                .flatMap(List::stream)
                .map(failure -> failure.cause()
                        .map(cause -> failure.id(cause.id()))
                        .orElse(failure.mismatch().title()))
                .distinct()
                .toList();
        if (!shown.isEmpty()) {
            oracle.target()
                    .notices()
                    .add(
                            oracle.servers().size() > 1
                                    ? "whatever the script, probes show " + TextFormat.count(shown.size(), "difference")
                                            + " between the servers; gate --against lists them"
                                    : "whatever the script, probes of the server show: " + String.join(", ", shown));
        }
    }

    void replay(List<Case> stored) {
        triage(triagers.apply(TriagePolicy.EXHAUSTIVE), Origin.STORED, cases.check(stored));
    }

    /** Withholds a PASS unless each case was checked to its end, and the server has the features of the named ones. */
    void requireEveryCase(List<Case> named) {
        BiConsumer<Case, String> gap = (stored, why) -> recorder().gap(stored.source() + " was not checked: " + why);
        cases.unchecked().forEach(gap);
        named.forEach(stored -> CasePolicy.lackingFeature(
                        stored, triage.oracle().target().profile())
                .ifPresent(why -> gap.accept(stored, why)));
    }

    /** Decides what may be generated, and runs generated scripts until the budget is spent. */
    void generate(boolean liveClock, Consumer<ScriptRounds> loop) {
        Workers workers = triage.oracle().workers();
        Optional<Plan> plan = new PlanBuilder(triage.oracle(), recorder()).plan(liveClock);
        if (plan.isEmpty()) {
            workers.stop("--resp 3 leaves nothing to generate: the server does not speak RESP3");
            return;
        }
        cases.harmful().forEach(triage.avoidance()::ban);
        try {
            loop.accept(new ScriptRounds(triage, plan.get(), budget, options.shard()));
        } catch (RuntimeException e) {
            // What a long run has found so far is still worth reporting.
            workers.stop(InternalErrors.describe(e));
        }
        triage.avoidance().triggers().stream().map(TriggerGuard::reason).forEach(recorder()::leaveOut);
        if (workers.whyStopped().isEmpty() && triage.oracle().runs(CheckKind.CRASH)) {
            workers.target().shutDown().forEach(this::enterAtExit);
        }
    }

    /**
     * No script is to blame for what a server reports as it exits, so the finding has that report and nothing to
     * shrink.
     */
    private void enterAtExit(Trace.Fault fault) {
        Failure failure = Failure.atExit(fault, triage.oracle().target().profile());
        recorder().see(1);
        recorder().enter(failure, List.of(), Optional.empty(), recorder().provenance(Origin.PROBE, 0, failure));
    }

    void triage(Triager triager, Origin origin, List<ScriptResult> scripts) {
        triager.triage(
                origin,
                scripts.stream()
                        .map(script -> script.keeping(failure -> !triage.waives(failure)))
                        .toList());
        recorder().tell(listener);
    }

    RunRecorder recorder() {
        return triage.recorder();
    }

    RunResult result() {
        return result(options.describe() + " scripts=" + budget.scripts() + " corpus="
                + RunOptions.digest(options.expectation().corpus()));
    }

    /** {@code scope} is what the shards of the run must agree on. */
    RunResult result(String scope) {
        Oracle oracle = triage.oracle();
        RunRecorder recorder = recorder();
        oracle.untested().forEach(recorder::leaveOut);
        return new RunResult(
                oracle.description(),
                new RunResult.Terms(mode, budget.seed(), scope, options.failOn()),
                options.shard(),
                recorder.seconds(),
                recorder.stats(),
                recorder.differences(),
                recorder.progress(),
                recorder.untested(),
                List.copyOf(oracle.target().notices()),
                recorder.findings(),
                cases.results(),
                oracle.workers().whyStopped(),
                false);
    }
}

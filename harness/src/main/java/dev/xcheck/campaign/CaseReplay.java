package dev.xcheck.campaign;

import dev.xcheck.cases.Case;
import dev.xcheck.check.DataEffect;
import dev.xcheck.check.DifferenceKind;
import dev.xcheck.check.Severity;
import dev.xcheck.check.Suppressions;
import dev.xcheck.check.Tolerance;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.oracle.Failure;
import dev.xcheck.oracle.Oracle;
import dev.xcheck.result.CaseResult;
import dev.xcheck.result.Finding.Origin;
import dev.xcheck.result.Finding.Status;
import dev.xcheck.result.Shard;
import dev.xcheck.script.Script;
import dev.xcheck.script.Trace;
import dev.xcheck.target.Care;
import dev.xcheck.target.Workers;
import dev.xcheck.triage.CasePolicy;
import dev.xcheck.triage.KnownIssues;
import dev.xcheck.triage.RunRecorder;
import dev.xcheck.triage.ScriptResult;
import dev.xcheck.triage.StepAvoidance;
import dev.xcheck.triage.Triage;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs stored cases, confirms those that fail as they declare, and reports those that fail otherwise or no longer. */
final class CaseReplay {
    /** How many steps to spend on a case of another implementation before its pass counts, since it may be luck. */
    private static final int STEPS_AGAINST_LUCK = 400;

    private static final int RUNS_AGAINST_DELAYS = 2;

    private final Oracle oracle;
    private final KnownIssues knownIssues;
    private final Shard shard;
    private final CasePolicy casePolicy;
    private final RunRecorder recorder;
    private final Profile intended;
    private final StepAvoidance avoidance;
    private final CaseResults caseResults;
    private final List<Case> passed = new ArrayList<>();
    private final List<Case> waived = new ArrayList<>();
    private final Map<Case, String> unchecked = new LinkedHashMap<>();

    /** One case's run, with the failures that the case declares. */
    private record Result(Case stored, ScriptResult checked, List<Failure> declared) {}

    /** Cases are checked against intended behaviour, so a case about a defect fails on every server that has it. */
    CaseReplay(CasePolicy casePolicy, Triage triage, Shard shard) {
        this.casePolicy = casePolicy;
        this.oracle = triage.oracle();
        this.knownIssues = triage.knownIssues();
        this.recorder = triage.recorder();
        this.avoidance = triage.avoidance();
        this.shard = shard;
        this.caseResults = new CaseResults(oracle, recorder);
        this.intended = oracle.target().profile().withoutDefects();
    }

    /** Runs the cases that can excuse a failure only once they are confirmed, and have not run yet. Reports nothing. */
    void confirmStoredCases() {
        run(casePolicy.expectation().cases().stream()
                .filter(stored -> casePolicy.isAccepted(stored)
                        || (casePolicy.shouldFail(stored)
                                && stored.quirk().isEmpty()
                                && stored.trigger().isEmpty()))
                .filter(stored -> !knownIssues.wasReplayed(stored)
                        && casePolicy.obstacle(stored).isEmpty())
                .toList());
    }

    /** Reports on the cases, and gives what they showed that has yet to be triaged. */
    List<ScriptResult> check(List<Case> cases) {
        leaveOut(cases);
        List<Result> results = run(cases.stream()
                .filter(stored -> casePolicy.obstacle(stored).isEmpty())
                .toList());
        if (results.stream().anyMatch(result -> !result.checked().failures().isEmpty())) {
            confirmStoredCases();
        }
        List<ScriptResult> all = results.stream().map(Result::checked).toList();
        // Every shard replays every case, to confirm it, but counts only the commands of its own.
        recorder.count(all.stream()
                .filter(checked -> shard.owns(checked.index()))
                .map(ScriptResult::stats)
                .toList());
        recorder.account(all);
        return results.stream().map(this::report).toList();
    }

    /** Says once for each reason which cases cannot run. The report lists them all. */
    private void leaveOut(List<Case> cases) {
        Map<String, List<String>> byReason = new TreeMap<>();
        cases.forEach(stored -> casePolicy.obstacle(stored).ifPresent(why -> {
            byReason.computeIfAbsent(why, unseen -> new ArrayList<>()).add(stored.source());
            notRun(stored, why);
        }));
        byReason.forEach((why, sources) -> recorder.leaveOut(
                sources.get(0) + (sources.size() > 1 ? " and " + (sources.size() - 1) + " more" : "") + ": " + why));
    }

    private void notRun(Case stored, String why) {
        caseResults.notRun(stored, why);
        unchecked.put(stored, why);
    }

    /** The cases that were not checked to their end, each with the reason. */
    Map<Case, String> unchecked() {
        return unchecked;
    }

    /** The cases that were expected to fail, and passed or showed what a waiver accepts anyway. */
    List<Case> needless() {
        return Stream.concat(passed.stream(), waived.stream()).toList();
    }

    List<CaseResult> results() {
        return caseResults.all();
    }

    /** Cases whose harmful steps generated scripts must avoid: they fail on this server, and are excused. */
    List<Case> harmful() {
        return casePolicy.expectation().cases().stream()
                .filter(stored -> casePolicy.mustBeAvoided(stored) && !passed.contains(stored))
                .toList();
    }

    private List<Result> run(List<Case> cases) {
        List<Integer> indexes = IntStream.range(0, cases.size()).boxed().toList();
        List<Optional<ScriptResult>> runs = oracle.workers().map(indexes, index -> run(cases.get(index), index));
        return indexes.stream()
                .flatMap(index -> runs.get(index).map(checked -> confirm(cases.get(index), checked)).stream())
                .toList();
    }

    /** Whether memory corruption crashes a server depends on its history, so a case about it gets a fresh server. */
    private Optional<ScriptResult> run(Case stored, int index) {
        Workers workers = oracle.workers();
        Optional<ScriptResult> result =
                run(stored, index, casePolicy.isKnownCrash(stored) ? workers::runOnNewServer : workers::run);
        int repeats = casePolicy.shouldFail(stored) && !stored.isOfFault() ? repeatsAgainstLuck(stored.script()) : 0;
        return Stream.concat(
                        result.stream(),
                        IntStream.range(0, repeats)
                                .boxed()
                                .flatMap(again -> run(
                                        stored,
                                        index,
                                        script -> workers.run(script, again == 0 ? Care.PATIENT : Care.USUAL))
                                        .stream()))
                .filter(checked ->
                        checked.failures().stream().anyMatch(failure -> knownIssues.declares(stored, failure)))
                .findFirst()
                .or(() -> result);
    }

    /** A slow machine can stretch a wait past the moment at which a timer's bug would have shown. */
    private int repeatsAgainstLuck(Script script) {
        if (oracle.fidelity().isRedisDerived()) {
            return script.waitsLong() ? RUNS_AGAINST_DELAYS : 0;
        }
        return 1 + STEPS_AGAINST_LUCK / script.steps().size();
    }

    private Optional<ScriptResult> run(Case stored, int index, Function<Script, Optional<Trace>> runner) {
        return runner.apply(casePolicy.script(stored))
                .map(trace -> ScriptResult.of(index, trace, oracle.check(stored, trace, intended), new Suppressions()));
    }

    private Result confirm(Case stored, ScriptResult checked) {
        knownIssues.noteReplayed(stored);
        List<Failure> declared = checked.failures().stream()
                .filter(failure -> casePolicy.isAboutABug(stored) && knownIssues.confirm(stored, failure))
                .toList();
        if (casePolicy.isAccepted(stored)) {
            declared.forEach(avoidance::avoid);
        }
        return new Result(stored, checked, declared);
    }

    /** Gives the failures that are left to triage. */
    private ScriptResult report(Result result) {
        Case stored = result.stored();
        ScriptResult checked = result.checked();
        List<Failure> left = new ArrayList<>(checked.failures());
        for (Failure failure : checked.failures()) {
            boolean own = result.declared().contains(failure);
            if (own && knownIssues.waiverOf(failure).isPresent()) {
                waived.add(stored);
            } else if (isBeside(stored, failure) && left.remove(failure)) {
                recorder.tolerate(Tolerance.BESIDE_CASE, failure);
            } else if ((own || failure.signature().kind() == DifferenceKind.Special.NOT_AS_WRITTEN)
                    && left.remove(failure)) {
                enter(
                        failure,
                        own ? Optional.of(knownIssues.matchOwn(stored, failure)) : Optional.empty(),
                        checked,
                        left);
            }
        }
        if (checked.stats().commands() < checked.stats().planned() && !endsInItsOwnFault(result)) {
            unchecked.put(
                    stored,
                    "only " + checked.stats().commands() + " of its "
                            + checked.stats().planned() + " commands could be compared");
        }
        if (!checked.failures().stream().allMatch(failure -> isOfAnotherDefect(stored, failure))
                && !passesByItsOwnSignature(result)) {
            caseResults.failed(stored, checked, !result.declared().isEmpty());
        } else if (checked.stats().completed() == 0) {
            notRun(stored, "it could not be checked to its last step");
        } else {
            casePolicy.doubtAboutPass(stored).ifPresentOrElse(why -> notRun(stored, why), () -> reportPass(stored));
        }
        return checked.keeping(left::contains);
    }

    /** Whether it is a side effect of a defect that is not the case's own, as most scripts with a group have. */
    private static boolean isOfAnotherDefect(Case stored, Failure failure) {
        return failure.check().isOfSideEffect()
                && failure.cause()
                        .filter(cause -> !cause.id().equals(stored.id()))
                        .isPresent();
    }

    /** A case that is about one bug must tell whether that is fixed, on a release that keeps its other defects. */
    private boolean isBeside(Case stored, Failure failure) {
        return stored.check().isPresent()
                && isOfAnotherDefect(stored, failure)
                && failure.cause()
                        .orElseThrow()
                        .releases()
                        .contains(oracle.target().expected().release());
    }

    /**
     * Whether the case's own bug is gone, although its script shows others that are excused and cannot have hidden it.
     */
    private boolean passesByItsOwnSignature(Result result) {
        Case stored = result.stored();
        return result.declared().isEmpty()
                && casePolicy.shouldFail(stored)
                && !stored.signatures().isEmpty()
                && stored.trigger().isEmpty()
                && result.checked().stats().completed() > 0
                && result.checked().failures().stream()
                        .allMatch(other -> knownIssues.excuses(other) && !mayHide(other, stored));
    }

    /** Only the worst effect of a step on the data is reported, and then no wrong reply or counter. */
    private static boolean mayHide(Failure other, Case stored) {
        return other.mismatch().severity().isAtLeast(Severity.DATA)
                && stored.step().equals(Optional.of(other.mismatch().step()))
                && DataEffect.of(stored.signatures().get(0)).stream()
                        .allMatch(own ->
                                DataEffect.of(other.signature()).stream().allMatch(shown -> shown.compareTo(own) < 0));
    }

    private static boolean endsInItsOwnFault(Result result) {
        return result.declared().stream()
                .anyMatch(failure -> failure.isFault()
                        && failure.mismatch().step() == failure.script().steps().size() - 1);
    }

    /** Records a failed case with the other differences at its step; if it is excused, with those that it declares. */
    private void enter(Failure failure, Optional<KnownIssues.Match> match, ScriptResult checked, List<Failure> left) {
        Optional<KnownIssues.Match> excuse =
                match.filter(known -> !known.status().isUnexcused());
        List<Failure> alongside = left.stream()
                .filter(failure::isAtSameStep)
                .filter(other ->
                        excuse.stream().allMatch(known -> known.signatures().contains(other.signature())))
                .toList();
        Status status = recorder.enter(
                failure,
                alongside.stream().map(Failure::signature).toList(),
                match,
                recorder.provenance(Origin.STORED, checked.index(), failure));
        alongside.forEach(other -> recorder.count(status));
        left.removeAll(alongside);
    }

    private void reportPass(Case stored) {
        // The model of a server without a feature predicts its refusal, so the feature's probe decides the case.
        if (casePolicy.isFixedIfItPasses(stored) && !recorder.hasFailing(stored.id())) {
            recorder.enterFixed(stored, Origin.STORED);
            passed.add(stored);
            caseResults.fixed(stored);
        } else {
            caseResults.passed(stored);
        }
    }
}

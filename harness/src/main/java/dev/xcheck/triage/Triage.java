package dev.xcheck.triage;

import static java.util.function.Predicate.not;

import dev.xcheck.cases.Waiver;
import dev.xcheck.check.CheckKind;
import dev.xcheck.check.Tolerance;
import dev.xcheck.oracle.Failure;
import dev.xcheck.oracle.Oracle;
import dev.xcheck.result.Finding.Origin;
import dev.xcheck.result.Finding.Provenance;
import dev.xcheck.result.Finding.Status;
import dev.xcheck.script.Script;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Takes one failure to a finding: confirms it, shrinks it, and records it as known or new. */
public record Triage(Oracle oracle, KnownIssues knownIssues, StepAvoidance avoidance, RunRecorder recorder) {

    static final String CHECK_LEFT_OUT = "--checks leaves its check out";

    /** A minimal failure, and the finding that it was recorded as. */
    record Entered(Minimizer.Result result, Optional<KnownIssues.Match> match, Status status) {}

    /**
     * Confirms the failure, shrinks it and records it as a finding. Empty if it was tolerated or not triaged.
     *
     * @param finished see {@link FailureGroup#finished}
     */
    Optional<Entered> minimize(Failure failure, Provenance provenance, Map<Script, Minimizer.Result> finished) {
        Optional<Predicate<Script>> strangers = recorder.workloads().strangers(provenance);
        Predicate<Script> harmful = avoidance.harmfulBeyond(failure);
        Optional<Minimizer.Result> minimized = new Minimizer(
                        failure, oracle, knownIssues, strangers.map(harmful::or).orElse(harmful), finished)
                .telling(recorder.workloads()::shrunkTo)
                .minimize();
        if (strangers.isPresent()) {
            minimized = minimized.map(own -> asKnownMinimum(own).orElse(own));
        }
        if (minimized.isEmpty()) {
            recorder.notTriaged("the run was stopped", failure);
            return Optional.empty();
        }
        Minimizer.Result result = withoutChanceCause(minimized.get());
        if (!result.confirmed()
                && (failure.signature().isLate()
                        || (!oracle.fidelity().isRedisDerived()
                                && failure.signature().isAboutTime()))) {
            recorder.tolerate(Tolerance.SLOW_MACHINE, failure);
            return Optional.empty();
        }
        if (!result.confirmed() && failure.check() == CheckKind.MEMORY) {
            recorder.tolerate(Tolerance.MEMORY_SETTLED, failure);
            return Optional.empty();
        }
        Optional<KnownIssues.Match> match = knownIssues.matchMinimum(result.smallest());
        return Optional.of(new Entered(result, match, recorder.enter(result, match, provenance)));
    }

    /**
     * A damaged stream can happen to answer as another release's defect would. A minimum that needs the damage is of
     * its bug.
     */
    private Minimizer.Result withoutChanceCause(Minimizer.Result result) {
        Failure smallest = result.smallest();
        boolean byChance = smallest.cause()
                        .filter(not(oracle.target().expected().profile()::has))
                        .isPresent()
                && knownIssues
                        .corruptionIn(smallest)
                        .filter(oracle::isOfRelease)
                        .isPresent();
        return byChance
                ? new Minimizer.Result(
                        smallest.withoutCause(),
                        result.confirmed(),
                        result.signatures(),
                        result.others(),
                        result.cause())
                : result;
    }

    /** A case names a bug by its plainest script, which may take other commands than the user's. */
    private Optional<Minimizer.Result> asKnownMinimum(Minimizer.Result own) {
        Failure smallest = own.smallest();
        return own.confirmed() && knownIssues.matchMinimum(smallest).isEmpty() && knownIssues.hasCaseLike(smallest)
                ? new Minimizer(smallest, oracle, knownIssues, avoidance.harmfulBeyond(smallest), new HashMap<>())
                        .minimize()
                        .filter(plainest ->
                                knownIssues.matchMinimum(plainest.smallest()).isPresent())
                : Optional.empty();
    }

    /**
     * Whether its check is off. A fault has then kept the other checks from a script of the run, so there is no pass.
     */
    boolean isLeftOut(Failure failure, boolean incidental) {
        boolean off = !oracle.scope().checks().contains(failure.check());
        if (off && failure.isFault() && !incidental) {
            recorder.gap("a " + failure.check() + " ended scripts, and --checks leaves that check out: "
                    + failure.signature().kind().words());
        }
        return off;
    }

    /** Whether a line of the baseline accepts the failure, which is then counted. */
    public boolean waives(Failure failure) {
        Optional<Waiver> waiver = knownIssues.waiverOf(failure);
        waiver.ifPresent(line -> recorder.waive(line, failure));
        return waiver.isPresent();
    }

    /**
     * Records the first of these failures that is a finding, and counts the others as not triaged. Most scripts with a
     * group meet some defect in a side effect, so those come last, and a known one counts only if its check was asked
     * for.
     */
    public void minimizeFirst(List<Failure> failures) {
        boolean entered = false;
        for (Failure failure : failures.stream()
                .sorted(Comparator.comparing(Triage::isSideEffectOfDefect))
                .toList()) {
            if (isSideEffectOfDefect(failure)
                    && knownIssues.excuses(failure)
                    && !oracle.scope().named().contains(failure.check())) {
                recorder.tolerate(Tolerance.BESIDE_CASE, failure);
            } else if (entered) {
                recorder.notTriaged("shrink takes only the first mismatch", failure);
            } else {
                entered = minimize(failure, recorder.provenance(Origin.STORED, 0, failure), new HashMap<>())
                        .isPresent();
            }
        }
    }

    private static boolean isSideEffectOfDefect(Failure failure) {
        return failure.check().isOfSideEffect() && failure.cause().isPresent();
    }
}

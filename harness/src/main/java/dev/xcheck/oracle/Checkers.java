package dev.xcheck.oracle;

import dev.xcheck.check.CheckKind;
import dev.xcheck.check.CrashChecker;
import dev.xcheck.check.ExactFidelity;
import dev.xcheck.check.Fidelity;
import dev.xcheck.check.Mismatch;
import dev.xcheck.check.Signature;
import dev.xcheck.check.Suppressions;
import dev.xcheck.check.Tolerance;
import dev.xcheck.check.TriggerHit;
import dev.xcheck.check.effects.MemoryChecker;
import dev.xcheck.check.invariant.InvariantChecker;
import dev.xcheck.check.model.ImitatedViolations;
import dev.xcheck.check.model.ModelChecker;
import dev.xcheck.check.portable.PortableChecker;
import dev.xcheck.check.roundtrip.RoundTripChecker;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.script.StateQueries;
import dev.xcheck.script.Trace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;

/** Runs the chosen checks over a trace. Each difference that they see is a mismatch, or is counted as tolerated. */
public record Checkers(Set<CheckKind> checks, Fidelity fidelity) {

    /**
     * What is wrong in the trace of a server that should behave as the profile says. A crash or a hang is given even if
     * its check is off, since it has kept the other checks from the rest of the script.
     */
    public CheckResult check(Trace trace, Profile profile) {
        Suppressions log = new Suppressions();
        // A long trace has the run to itself, and so may use a second core.
        CompletableFuture<List<Mismatch>> violations = CompletableFuture.supplyAsync(
                () -> violations(trace, profile, log),
                StateQueries.areCut(trace.script()) ? ForkJoinPool.commonPool() : Runnable::run);
        ModelChecker.Result byModel = fidelity instanceof ExactFidelity exact
                ? ModelChecker.check(trace, profile, exact, log)
                : PortableChecker.check(trace, profile, fidelity, log);
        List<Mismatch> all = new ArrayList<>(byModel.mismatches());
        if (fidelity instanceof ExactFidelity exact) {
            all.addAll(new RoundTripChecker(trace, byModel, exact, log).check());
        }
        all.addAll(violations.join());
        all.addAll(MemoryChecker.check(trace, profile, byModel.copies().primary()));
        all.sort(Comparator.comparingInt(Mismatch::step).thenComparingInt(Checkers::rank));
        List<Mismatch> found = new ArrayList<>();
        for (Mismatch mismatch : all) {
            tolerance(mismatch, found, byModel)
                    .ifPresentOrElse(
                            tolerance -> log.tolerate(tolerance, trace.script(), mismatch.step()),
                            () -> found.add(mismatch));
        }
        found.addAll(CrashChecker.check(trace));
        return new CheckResult(
                found,
                log.all(),
                byModel.steps(),
                checks.contains(CheckKind.STATE),
                byModel.derailed(),
                byModel.skipped(),
                byModel.triggered(),
                byModel.marks(),
                byModel.notices());
    }

    private List<Mismatch> violations(Trace trace, Profile profile, Suppressions log) {
        return checks.contains(CheckKind.INVARIANT) && fidelity.runs(CheckKind.INVARIANT)
                ? ImitatedViolations.without(InvariantChecker.check(trace, log), trace, profile, log)
                : List.of();
    }

    private Optional<Tolerance> tolerance(Mismatch mismatch, List<Mismatch> earlier, ModelChecker.Result byModel) {
        if (!checks.contains(mismatch.signature().check())) {
            return Optional.of(Tolerance.CHECK_OFF);
        }
        if (mismatch.step() >= byModel.steps() && earlier.stream().anyMatch(byModel.mismatches()::contains)) {
            return Optional.of(Tolerance.CONSEQUENCE);
        }
        // A trigger may excuse the first, and must not hide the same harm to a key that it cannot reach.
        return Tolerance.REPEAT.when(fidelity.isRedisDerived()
                && earlier.stream()
                        .anyMatch(first -> repeats(mismatch, first)
                                && TriggerHit.causing(mismatch, byModel.triggered())
                                        .containsAll(TriggerHit.causing(first, byModel.triggered()))));
    }

    /** A script gives one mismatch of each signature, and none for an invariant that a wrong value keeps violating. */
    private static boolean repeats(Mismatch mismatch, Mismatch first) {
        Signature signature = mismatch.signature();
        boolean sameValue = signature.check() == CheckKind.INVARIANT
                && first.step() < mismatch.step()
                && signature.field().equals(first.signature().field())
                && mismatch.evidence().key().equals(first.evidence().key());
        return sameValue || signature.equals(first.signature());
    }

    /** Of several checks that fail at one step, the first in this order is the most informative. */
    private static int rank(Mismatch mismatch) {
        return switch (mismatch.signature().check()) {
            case RELOAD, RESTORE -> 0;
            case REPLY, BLOCKING -> 1;
            case STATE -> 2;
            case INVARIANT -> 3;
            case REPLICA, AOF, REWRITE, MIGRATE, UPGRADE, CRASH, HANG -> 4;
            case EVENTS, INVALIDATION, PROPAGATION, KEYS, MEMORY -> 5;
        };
    }
}

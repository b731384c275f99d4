package dev.xcheck.campaign;

import dev.xcheck.finding.CheckKind;
import dev.xcheck.finding.Identity;
import dev.xcheck.finding.Symptom;
import dev.xcheck.script.Dumps;
import dev.xcheck.script.Level;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import dev.xcheck.shrink.Failing;
import dev.xcheck.shrink.Shrinker;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/** Confirms one sighting and shrinks it. */
final class Triage {
    private static final int CONFIRMING_RUNS = 2;
    private static final int SHRINKING_RUNS = 5_000;

    /** How often in a row a wrong time must show. */
    private static final int RUNS_AGAINST_LUCK = 4;

    private static final Step PAUSE = new Step.Wait(2);

    /** Each run that hangs costs a whole timeout. */
    private static final int SHRINKING_HANGS = 10;

    /** Counted from the scripts and not from the clock, so that a loaded machine shrinks as far as an idle one. */
    private static final int SHRINKING_WAIT_MILLIS = 8_000;

    private final Bench bench;
    private final Map<String, Sighting> metOnTheWay = new LinkedHashMap<>();
    private Sighting smallest;
    private boolean interrupted;
    private int hangs;
    private long waitedMillis;

    /**
     * How it ended.
     *
     * @param confirmed false if the mismatch did not come back
     * @param interrupted whether its turn ended first, so that the sighting is not yet a minimum
     * @param others sightings with other leads that smaller scripts showed
     */
    record Result(Sighting smallest, boolean confirmed, boolean interrupted, List<Sighting> others) {}

    private Triage(Bench bench, Sighting sighting) {
        this.bench = bench;
        this.smallest = sighting;
    }

    /**
     * Empty if the run was stopped first: a script that is only half shrunk could pass for a new bug.
     *
     * @param familiar identities at which there is no need to shrink further
     */
    static Optional<Result> of(Sighting sighting, Bench bench, Predicate<Identity> familiar) {
        return of(sighting, bench, familiar, () -> false);
    }

    /** The same, for no longer than a turn. */
    static Optional<Result> of(
            Sighting sighting, Bench bench, Predicate<Identity> familiar, BooleanSupplier turnIsOver) {
        Workers workers = bench.workers();
        Triage triage = new Triage(bench, sighting);
        boolean confirmed = triage.confirm();
        if (confirmed) {
            Shrinker.shrink(
                    triage.failing(),
                    candidate -> triage.hasWaitedEnough()
                                    || familiar.test(triage.smallest.identity())
                                    || triage.isInterruptedBy(turnIsOver)
                            ? Optional.empty()
                            : triage.retry(candidate),
                    sighting.profile(),
                    SHRINKING_RUNS);
            triage.completeCrashReport();
        }
        // A server that is gone for good cannot confirm the crash that ended it. Silence may be the network's.
        if (workers.isStopped() && sighting.check() != CheckKind.CRASH) {
            return Optional.empty();
        }
        List<Sighting> others = List.copyOf(triage.metOnTheWay.values());
        return Optional.of(new Result(triage.smallest, confirmed || workers.isStopped(), triage.interrupted, others));
    }

    /** Another implementation's crashes are cut short while they are shrunk. */
    private void completeCrashReport() {
        if (smallest.check() == CheckKind.CRASH
                && bench.workers().server().level() == Level.PORTABLE
                && !bench.recognition().excuses(smallest.identity())) {
            bench.workers().runForReport(smallest.script()).stream()
                    .flatMap(trace -> bench.examine(trace, smallest.profile()).sightings().stream())
                    .filter(this::isTheSame)
                    .findFirst()
                    .ifPresent(whole -> smallest = whole);
        }
    }

    private boolean isInterruptedBy(BooleanSupplier turnIsOver) {
        interrupted = turnIsOver.getAsBoolean();
        return interrupted;
    }

    private boolean hasWaitedEnough() {
        return hangs >= SHRINKING_HANGS || waitedMillis >= SHRINKING_WAIT_MILLIS;
    }

    private boolean confirm() {
        if (isAboutTime()
                && smallest.mismatch().step() < Dumps.LONG_SCRIPT
                && retry(withPauses()).isPresent()) {
            return true;
        }
        for (int run = 0; run < CONFIRMING_RUNS; run++) {
            if (retry(run == 0 ? smallest.upToMismatch() : smallest.script()).isPresent()) {
                return true;
            }
        }
        return false;
    }

    private boolean isAboutTime() {
        return smallest.mismatch().symptom().isAboutTime();
    }

    /**
     * The script with a tick of the clock made certain before each step, for the shrinker to keep those that matter.
     */
    private Script withPauses() {
        List<Step> steps = new ArrayList<>();
        smallest.upToMismatch().steps().forEach(step -> steps.addAll(List.of(PAUSE, step)));
        return smallest.script().withSteps(steps);
    }

    private Optional<Failing> retry(Script script) {
        Optional<Sighting> same = show(script);
        for (int run = 1; run < RUNS_AGAINST_LUCK && same.isPresent() && isAboutTime(); run++) {
            same = show(script);
        }
        same.ifPresent(sighting -> smallest = sighting);
        return same.map(sighting -> failing());
    }

    private Optional<Sighting> show(Script script) {
        for (Step step : script.steps()) {
            waitedMillis += step instanceof Step.Wait wait && !wait.equals(PAUSE) ? wait.millis() : 0;
        }
        for (Sighting sighting : bench.show(script, smallest.profile())) {
            hangs += sighting.check() == CheckKind.HANG ? 1 : 0;
            if (isTheSame(sighting)) {
                return Optional.of(sighting);
            }
            metOnTheWay.put(sighting.lead(), sighting);
        }
        return Optional.empty();
    }

    private boolean isTheSame(Sighting other) {
        Symptom wanted = smallest.mismatch().symptom();
        Symptom shown = other.mismatch().symptom();
        // The cut dumps of a long script show some differences only at its end, whichever step made them.
        boolean vague = wanted.check() == CheckKind.STATE && Dumps.areCut(smallest.script());
        // Making two IDs one is the shrinker's easiest way out of a new bug and into a known one about repeats.
        boolean slipped =
                other.failingShape().repeats() && !smallest.failingShape().repeats();
        return !slipped
                && smallest.cause().equals(other.cause())
                && smallest.gone() == other.gone()
                && (vague ? wanted.isLike(shown) : wanted.isKeptBy(shown));
    }

    private Failing failing() {
        return new Failing(smallest.script(), smallest.mismatch().step());
    }
}

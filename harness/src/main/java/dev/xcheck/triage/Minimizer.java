package dev.xcheck.triage;

import static java.util.function.Predicate.not;

import dev.xcheck.check.CheckKind;
import dev.xcheck.check.Signature;
import dev.xcheck.check.model.ImitatedTrace;
import dev.xcheck.oracle.Failure;
import dev.xcheck.oracle.Oracle;
import dev.xcheck.script.Script;
import dev.xcheck.script.StateQueries;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import dev.xcheck.shrink.FailingScript;
import dev.xcheck.shrink.Shrinker;
import dev.xcheck.shrink.passes.Passes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Confirms one failure and shrinks it. */
final class Minimizer {
    private static final int CONFIRMING_RUNS = 2;
    private static final int SHRINKING_RUNS = 5_000;

    /** How many runs in a row must show a wrong time or a late timer, to rule out a slow machine. */
    private static final int RUNS_AGAINST_LUCK = 4;

    private static final Step PAUSE = new Step.Wait(2);
    private static final List<Step> LOOKS = Collections.nCopies(8, new Step.Wait(90));

    private final Oracle oracle;
    private final KnownIssues knownIssues;
    private final Predicate<Script> isHarmful;

    private final Map<Script, Result> finished;
    private final List<Failure> passedThrough = new ArrayList<>();
    private final Map<String, Failure> metOnTheWay = new LinkedHashMap<>();
    private Failure smallest;
    private Consumer<Script> onSmaller = script -> {};
    private List<Signature> signatures = List.of();
    private final ShrinkingCost cost = new ShrinkingCost();

    /**
     * How it ended.
     *
     * @param confirmed false if the failure did not come back
     * @param signatures all the ways in which the smallest script fails at that step, its own first
     * @param others failures of other kinds that smaller scripts showed
     * @param cause another failure that the smallest script cannot do without
     */
    record Result(
            Failure smallest,
            boolean confirmed,
            List<Signature> signatures,
            List<Failure> others,
            Optional<Signature> cause) {}

    /**
     * Prepares to minimise the failure.
     *
     * @param isHarmful the candidates that must not run
     * @param finished where earlier failures of the same kind ended, by each script on their way. It is added to
     */
    Minimizer(
            Failure failure,
            Oracle oracle,
            KnownIssues knownIssues,
            Predicate<Script> isHarmful,
            Map<Script, Result> finished) {
        this.oracle = oracle;
        this.knownIssues = knownIssues;
        this.isHarmful = isHarmful;
        this.smallest = failure;
        this.finished = finished;
    }

    Minimizer telling(Consumer<Script> ofEachSmallerScript) {
        onSmaller = ofEachSmallerScript;
        return this;
    }

    /** Empty if the run was stopped first: a half-shrunk script could be mistaken for a new bug. */
    Optional<Result> minimize() {
        boolean confirmed = confirm();
        if (confirmed) {
            shrink();
        }
        // A server that is gone for good cannot confirm the crash that ended it. A hang, though, may be the network's.
        boolean stopped = oracle.workers().whyStopped().isPresent();
        if (stopped && smallest.check() != CheckKind.CRASH) {
            return Optional.empty();
        }
        Result result = new Result(
                smallest, confirmed || stopped, signatures, List.copyOf(metOnTheWay.values()), Optional.empty());
        passedThrough.forEach(passed -> finished.putIfAbsent(passed.script(), result));
        return Optional.of(result);
    }

    private void shrink() {
        boolean byModel = ShrinkingCost.isSlow(smallest.script())
                && oracle.heldToItsRelease().isPresent()
                && shrinksOnModel();
        Shrinker.shrink(
                failing(),
                candidate -> isHarmful.test(candidate)
                                || (byModel && imitate(candidate).isEmpty())
                        ? Optional.empty()
                        : retry(candidate),
                smallest.profile(),
                SHRINKING_RUNS,
                () -> cost.isTooHigh()
                        || oracle.workers().whyStopped().isPresent()
                        || finished.containsKey(smallest.script()));
        Result earlier = finished.get(smallest.script());
        if (earlier != null) {
            smallest = earlier.smallest();
            signatures = earlier.signatures();
        }
    }

    /**
     * The model can imitate a defect that it has named, and takes no time to wait. Tells whether the server agrees with
     * the result.
     */
    private boolean shrinksOnModel() {
        return imitate(smallest.script())
                .map(start -> Shrinker.shrink(
                        start,
                        // A real timer is later than the model's, so the waits stay as long as they are.
                        candidate -> isHarmful.test(candidate)
                                        || candidate.waitMillis()
                                                < smallest.script().waitMillis()
                                ? Optional.empty()
                                : imitate(candidate),
                        smallest.profile(),
                        SHRINKING_RUNS,
                        () -> false))
                .flatMap(minimum -> retry(minimum.script()))
                .isPresent();
    }

    /** How the script fails on a model that has the failure's defect. */
    private Optional<FailingScript> imitate(Script script) {
        return smallest.cause()
                .filter(defect -> !StateQueries.areCut(script))
                .map(defect -> ImitatedTrace.of(script, smallest.profile().with(defect, true)))
                .flatMap(trace -> failuresIn(Optional.of(trace)).stream()
                        .filter(this::isTheSame)
                        .findFirst())
                .map(Minimizer::failing);
    }

    private List<Failure> failuresIn(Optional<Trace> run) {
        return run.map(trace -> oracle.check(trace, smallest.profile()).failures())
                .orElse(List.of());
    }

    private boolean confirm() {
        if (shortcuts().anyMatch(part -> retry(part).isPresent())) {
            return true;
        }
        if (smallest.signature().isAboutTime()
                && smallest.mismatch().step() < StateQueries.LONG_SCRIPT
                && retry(withPauses()).isPresent()) {
            return true;
        }
        if (smallest.signature().isEarly() && retry(withLooksAfter()).isPresent()) {
            return true;
        }
        for (int run = 0; run < CONFIRMING_RUNS; run++) {
            if (retry(run == 0 ? smallest.upToMismatch() : smallest.script()).isPresent()) {
                return true;
            }
        }
        return false;
    }

    /** Parts of a long script that may show the failure in far less time than the whole. */
    private Stream<Script> shortcuts() {
        Script upTo = smallest.upToMismatch();
        // A final check that fails at the same step could be reported in the failure's place.
        Script bare = smallest.check().isFinal()
                ? upTo
                : upTo.withSettings(upTo.settings().withFinalChecks(Set.of()));
        Stream<Script> ofKey = Passes.about(smallest.keys(), bare, smallest.profile());
        Stream<Script> endings = StateQueries.areCut(smallest.script())
                ? Stream.concat(Passes.endings(bare, smallest.profile()), Stream.of(bare))
                : Stream.empty();
        return Stream.concat(ofKey, endings).filter(not(isHarmful));
    }

    /** The script with a short wait before each step, so that the clock ticks. Shrinking keeps those that matter. */
    private Script withPauses() {
        List<Step> steps = new ArrayList<>();
        smallest.upToMismatch().steps().forEach(step -> steps.addAll(List.of(PAUSE, step)));
        return smallest.script().withSteps(steps);
    }

    /**
     * A timer may have acted early only because the steps took their time. These waits take that place once the steps
     * are dropped.
     */
    private Script withLooksAfter() {
        return smallest.script()
                .withSteps(Stream.concat(smallest.upToMismatch().steps().stream(), LOOKS.stream())
                        .toList());
    }

    private Optional<FailingScript> retry(Script script) {
        boolean byLuck =
                smallest.signature().isAboutTime() || (smallest.signature().isLate() && passedThrough.isEmpty());
        List<Failure> shown = show(script);
        for (int run = 1; run < RUNS_AGAINST_LUCK && byLuck && shown.stream().anyMatch(this::isTheSame); run++) {
            shown = show(script);
        }
        Optional<Failure> same = shown.stream()
                .filter(other -> isTheSame(other) && !knownIssues.isSlip(smallest, other))
                .findFirst();
        if (same.isEmpty()) {
            return Optional.empty();
        }
        smallest = same.get();
        signatures = Stream.concat(Stream.of(smallest), shown.stream().filter(smallest::isAtSameStep))
                .map(Failure::signature)
                .distinct()
                .toList();
        passedThrough.add(smallest);
        onSmaller.accept(smallest.script());
        return Optional.of(failing());
    }

    private List<Failure> show(Script script) {
        List<Failure> shown = failuresIn(oracle.workers().run(script));
        cost.add(script, shown);
        List<Failure> same = shown.stream().filter(this::isTheSame).toList();
        for (Failure failure : shown) {
            if (!same.contains(failure) && same.stream().noneMatch(failure::isAtSameStep)) {
                metOnTheWay.put(Fingerprint.dedupKey(failure), failure);
            }
        }
        return shown;
    }

    private boolean isTheSame(Failure other) {
        Signature wanted = smallest.signature();
        boolean vague = wanted.check() == CheckKind.STATE && StateQueries.mayShowLate(smallest.script());
        // Merging two IDs easily turns one bug into another, about repeated IDs.
        boolean slipped =
                other.failingPattern().repeats() && !smallest.failingPattern().repeats();
        // A switch tells the bug, so the values may differ in another way.
        boolean sameDefect = smallest.cause().isPresent()
                && wanted.check() == other.check()
                && wanted.field().equals(other.signature().field());
        return !slipped
                && smallest.cause().equals(other.cause())
                && smallest.onlyOnReference() == other.onlyOnReference()
                && (sameDefect || (vague ? wanted.isLike(other.signature()) : wanted.isKeptBy(other.signature())));
    }

    private FailingScript failing() {
        return failing(smallest);
    }

    private static FailingScript failing(Failure failure) {
        // Where an early timer shows depends on how long the steps take, so the later ones may yet be needed.
        return new FailingScript(
                failure.script(),
                failure.signature().isEarly()
                        ? failure.script().steps().size() - 1
                        : failure.mismatch().step(),
                failure.keys());
    }
}

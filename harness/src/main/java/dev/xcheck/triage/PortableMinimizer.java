package dev.xcheck.triage;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toSet;

import dev.xcheck.check.CheckKind;
import dev.xcheck.check.Severity;
import dev.xcheck.oracle.Failure;
import dev.xcheck.oracle.Oracle;
import dev.xcheck.script.Footprint;
import dev.xcheck.script.Script;
import dev.xcheck.script.Trace;
import dev.xcheck.script.syntax.TimeRole;
import dev.xcheck.shrink.FailingScript;
import dev.xcheck.shrink.Shrinker;
import dev.xcheck.target.Care;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Confirms and shrinks one failure of another implementation. No candidate may need more than the failure's own script
 * holds, so the minimum's {@link Footprint} covers that failure in every later run, with no shrinking.
 */
final class PortableMinimizer {
    /** Such a server has hundreds of minima, and may take a millisecond for each command. */
    private static final int RUNS_FOR_DATA = 60;

    private static final int RUNS_FOR_THE_REST = 25;
    private static final int RUNS_WHILE_LONG = 80;
    private static final int SHORT_SCRIPT = 8;

    /** A crash costs a restart, and a hang a timeout. */
    private static final int SHRINKING_FAULTS = 15;

    private static final int SHRINKING_HANGS = 3;
    /** For a script that waits. A less simple minimum covers the failure too, so load changes no verdict. */
    private static final Duration SHRINKING_TIME = Duration.ofSeconds(6);

    /** How often to look for a failure that does not come back at once. */
    private static final int TRIES_IF_FLAKY = 12;

    /** A shorter time would pass while the script runs. */
    private static final long LEAST_STEADY_MILLIS = 60_000;

    private final Oracle oracle;
    private final Failure original;
    private final String dedupKey;
    private final Footprint footprint;
    private final Predicate<Script> isHarmful;
    private Failure smallest;
    private List<Failure> alongside = List.of();
    private int runs;
    private int faults;
    private int hangs;

    PortableMinimizer(Failure failure, Oracle oracle, Predicate<Script> isHarmful) {
        this.oracle = oracle;
        this.original = failure;
        this.dedupKey = Fingerprint.dedupKey(failure);
        this.footprint = Fingerprint.footprint(failure);
        this.isHarmful = isHarmful;
        this.smallest = failure;
    }

    /** Whether a slow machine, or luck with the clock, can cause the failure. */
    static boolean restsOnElapsedTime(Failure failure) {
        return failure.signature().isLate()
                || failure.signature().isAboutTime()
                || (!failure.isFault()
                        && Fingerprint.evidentIn(failure).isEmpty()
                        && failure.upToMismatch().needsOwnConnections())
                || failure.check() == CheckKind.BLOCKING;
    }

    Minimizer.Result minimize() {
        boolean mustRecur =
                restsOnElapsedTime(original) && Fingerprint.evidentIn(original).isEmpty();
        boolean confirmed = shows(original.upToMismatch(), Care.LAST_STEP, 1) && shrinks(Care.LAST_STEP, 1);
        if (!confirmed) {
            smallest = original;
            boolean steady = shows(original.upToMismatch(), Care.USUAL, 1);
            int tries = steady || mustRecur || original.isFault() ? 1 : TRIES_IF_FLAKY;
            confirmed = steady || (!mustRecur && shows(original.script(), Care.USUAL, tries));
            if (confirmed) {
                shrinks(Care.USUAL, tries);
            }
        }
        if (confirmed && restsOnElapsedTime(original)) {
            // Shrinking can leave times so close that the minimum fails only by luck, where its script always does.
            confirmed = recurs(smallest.script(), mustRecur) || (mustRecur && recurs(original.upToMismatch(), true));
        } else if (confirmed && original.check() == CheckKind.CRASH) {
            // For the whole crash report.
            shows(smallest.script(), Care.PATIENT, 1);
        }

        // A server that is gone for good cannot confirm the crash that ended it.
        return new Minimizer.Result(
                smallest,
                confirmed || oracle.workers().whyStopped().isPresent(),
                List.of(),
                alongside,
                cause().map(Failure::signature));
    }

    private boolean recurs(Script script, boolean everyTime) {
        return shows(script, Care.PATIENT, everyTime ? 1 : TRIES_IF_FLAKY)
                && (!everyTime || shows(script, Care.USUAL, 1));
    }

    /** An earlier step that has put the server on another course than Redis, or a failure without the transaction. */
    private Optional<Failure> cause() {
        Severity least = smallest.mismatch().evidence().explanation().isEmpty() ? Severity.DATA : Severity.REPLY;
        return alongside.stream()
                .filter(other -> other.mismatch().step() < smallest.mismatch().step()
                        && !other.isFault()
                        && !other.signature().isOfShape()
                        && other.mismatch().severity().isAtLeast(least))
                .min(Comparator.comparing(other -> other.mismatch().severity()))
                .or(() -> Unwrapping.failuresWithoutTransaction(smallest, oracle).stream()
                        .findFirst());
    }

    /** Shrinks on the model and then on the server. Tells whether the result fails in a usual run. */
    private boolean shrinks(Care care, int tries) {
        long deadline = System.nanoTime() + SHRINKING_TIME.toNanos();
        List<Script> chain = new ModelShrinking(smallest).chain(this::isWorthRunning);
        int failing = -1;
        int passing = chain.size();
        for (int next = passing - 1; next > failing; next = Math.floorDiv(failing + passing, 2)) {
            if (shows(chain.get(next), care, tries)) {
                failing = next;
            } else {
                passing = next;
            }
        }
        ModelShrinking model = new ModelShrinking(smallest);
        int most = runs
                + (original.mismatch().severity().isAtLeast(Severity.DATA)
                                        && !original.mismatch()
                                                .evidence()
                                                .expected()
                                                .isError()
                                ? RUNS_FOR_DATA
                                : RUNS_FOR_THE_REST)
                        * tries;
        Shrinker.shrink(
                failing(),
                candidate -> isWorthRunning(candidate) && model.mayFail(candidate) && shows(candidate, care, tries)
                        ? Optional.of(failing())
                        : Optional.empty(),
                original.profile(),
                Integer.MAX_VALUE,
                () -> runs >= (smallest.mismatch().step() < SHORT_SCRIPT ? most : RUNS_WHILE_LONG * tries)
                        || faults >= SHRINKING_FAULTS
                        || hangs >= SHRINKING_HANGS
                        || (restsOnElapsedTime(original) && System.nanoTime() > deadline));
        return shows(smallest.upToMismatch(), Care.USUAL, tries);
    }

    private boolean isWorthRunning(Script candidate) {
        return !isHarmful.test(candidate)
                && (footprint.equals(Footprint.NONE)
                        || Footprint.of(
                                        candidate,
                                        original.signature().command().isPresent())
                                .isWithin(footprint))
                && shortTimes(original.script()).containsAll(shortTimes(candidate));
    }

    private static Set<Long> shortTimes(Script script) {
        return script.commands()
                .flatMapToLong(command -> Stream.of(TimeRole.AGE, TimeRole.MIN_IDLE, TimeRole.TIMEOUT)
                        .flatMapToLong(command::times))
                .filter(millis -> millis > 0 && millis < LEAST_STEADY_MILLIS)
                .boxed()
                .collect(toSet());
    }

    private boolean shows(Script script, Care care, int tries) {
        for (int run = 0; run < tries; run++) {
            Optional<Trace> trace = oracle.workers().run(script, care);
            runs++;

            faults += trace.flatMap(Trace::fault).isPresent() ? 1 : 0;
            hangs += trace.filter(Trace::hangs).isPresent() ? 1 : 0;
            List<Failure> shown = trace.map(
                            ran -> oracle.check(ran, original.profile()).failures())
                    .orElse(List.of());
            Optional<Failure> same = shown.stream()
                    .filter(other -> other.signature()
                                    .field()
                                    .equals(original.signature().field())
                            && Fingerprint.dedupKey(other).equals(dedupKey)
                            && Fingerprint.footprint(other).isWithin(footprint))
                    .findFirst();
            if (same.isPresent()) {
                smallest = same.get();
                alongside = shown.stream().filter(not(smallest::equals)).toList();
                return true;
            }
        }
        return false;
    }

    private FailingScript failing() {
        return new FailingScript(smallest.script(), smallest.mismatch().step());
    }
}

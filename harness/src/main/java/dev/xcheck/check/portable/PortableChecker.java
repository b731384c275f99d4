package dev.xcheck.check.portable;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.xcheck.check.CheckKind;
import dev.xcheck.check.CommandReply;
import dev.xcheck.check.DataEffect;
import dev.xcheck.check.Fidelity;
import dev.xcheck.check.InfoFields;
import dev.xcheck.check.LocatedDifference;
import dev.xcheck.check.Mismatch;
import dev.xcheck.check.Suppressions;
import dev.xcheck.check.Tolerance;
import dev.xcheck.check.UnconfirmedDifferences;
import dev.xcheck.check.invariant.PortableTrimChecker;
import dev.xcheck.check.model.ExpectedCopies;
import dev.xcheck.check.model.LateTimerChecker;
import dev.xcheck.check.model.ModelChecker;
import dev.xcheck.model.Model;
import dev.xcheck.model.Timer;
import dev.xcheck.model.call.Outcome;
import dev.xcheck.model.coverage.Mark;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.UnconfirmedRule;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.ModelRunner;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The reply, state and blocking checks for another implementation. After each step the model adopts the state that the
 * server has shown, so a difference is blamed on one step and hides none in the next.
 */
public final class PortableChecker {
    private final Trace trace;
    private final Fidelity fidelity;
    private final Suppressions log;
    private final PortableComparison comparison = new PortableComparison();
    private final PortableWaits waits = new PortableWaits(comparison);
    private final LateTimerChecker timers = new LateTimerChecker();
    private final TransactionDoubts transactions;
    private final PlainHistory redis;
    private final Map<Bytes, List<Trace.Observation>> lastDumps = new HashMap<>();
    private final List<Mismatch> mismatches = new ArrayList<>();
    private final Set<Integer> skipped = new TreeSet<>();
    private final Map<Mark, Integer> marks = new EnumMap<>(Mark.class);
    private ModelRunner runner;

    private PortableChecker(Trace trace, Profile profile, Fidelity fidelity, Suppressions log) {
        this.trace = trace;
        this.fidelity = fidelity;
        this.log = log;
        this.transactions = new TransactionDoubts(trace.script());
        this.runner = new ModelRunner(trace.script(), profile);
        this.redis = new PlainHistory(runner.copy(), comparison);
    }

    public static ModelChecker.Result check(Trace trace, Profile profile, Fidelity fidelity, Suppressions log) {
        PortableChecker checker = new PortableChecker(trace, profile, fidelity, log);
        int steps = 0;
        boolean onCourse = true;
        while (onCourse && steps < trace.exchanges().size() && !checker.isFromOverdueReader(steps)) {
            onCourse = checker.follow(steps++);
        }
        return new ModelChecker.Result(
                checker.mismatches,
                steps,
                checker.skipped,
                steps < trace.exchanges().size(),
                new ExpectedCopies(trace, profile),
                List.of(),
                checker.marks,
                Set.of());
    }

    /** Such a step closes the reader's connection, and a server that does not notice goes on serving it unseen. */
    private boolean isFromOverdueReader(int index) {
        return trace.script().steps().get(index) instanceof Step.Command command && waits.isOverdue(command.client());
    }

    /** Checks one step, and says whether the next can be checked too. */
    private boolean follow(int index) {
        Step step = trace.script().steps().get(index);
        Trace.Exchange exchange = trace.exchanges().get(index);
        List<Step> queued = transactions.queuedFor(step);
        List<Step> carriedOut = queued.isEmpty() ? List.of(step) : queued;
        boolean comparable = !transactions.isInDoubt(step)
                && !waits.wakesOverdue(exchange)
                && carriedOut.stream().flatMap(one -> one.keys().stream()).noneMatch(comparison::isBeyondTheModel);
        comparison.before(carriedOut, exchange.clock());

        Set<Integer> blocked = Set.copyOf(runner.model().blockedClients());
        Optional<ModelRunner> unchanged =
                exchange.reply().filter(Reply.Failure.class::isInstance).map(refusal -> runner.copy());
        List<Integer> timedOut = timers.timedOut(exchange);
        Outcome outcome = play(runner, step, exchange, timedOut);
        redis.follow(model -> play(model, step, exchange, timedOut));
        if (unchanged.isPresent()
                && !(outcome.reply().orElse(null) instanceof Reply.Failure)
                && outcome.reply().isPresent()) {
            // A command that is refused should change nothing, and wake nobody.
            runner = unchanged.get();
            outcome = Outcome.of(outcome.reply().get());
        }
        StepDifferences differences = compareAndAdopt(index, queued, outcome, named(carriedOut, blocked));
        int first = mismatches.size();
        if (comparable) {
            outcome.marks().forEach(mark -> marks.merge(mark, 1, Integer::sum));
            report(index, carriedOut, blocked, outcome, differences);
        } else {
            skipped.add(index);
            skipped.addAll(transactions.answeredBy(step));
        }
        waits.adopt(step, runner.model(), outcome, exchange);
        if (step instanceof Step.Command command) {
            followConnection(index, command, differences);
        }
        lastDumps.putAll(exchange.state().stream()
                .collect(groupingBy(observation -> LocatedDifference.keyOf(observation.query()))));

        mismatches.addAll(timers.follow(
                index, step, exchange, runner.model(), outcome, exchange.clock().earliest()));
        // A server may pick among its readers at random, and the rest of the script would then differ from run to run.
        return mismatches.stream()
                .skip(first)
                .map(Mismatch::signature)
                .noneMatch(signature ->
                        signature.isLate() || (signature.check() == CheckKind.BLOCKING && signature.isOfShape()));
    }

    private static Outcome play(ModelRunner model, Step step, Trace.Exchange exchange, List<Integer> timedOut) {
        Timer timer = model.model().timer();
        Outcome outcome = timedOut.stream()
                .map(timer::timeOut)
                .reduce(Outcome.NONE, Outcome::then)
                .then(model.play(step, new ShownClock(exchange)))
                .then(timer.expire(exchange.clock().latest(), exchange::showsAsGone));
        if (outcome.reply().isEmpty()
                && step instanceof Step.Command command
                && timer.deadline(command.client()) <= exchange.clock().latest()) {
            // A very short wait can begin and end in one step, before it is seen or after.
            if (exchange.reply().orElse(null) instanceof Reply.Nil) {
                return outcome.then(Outcome.of(
                        timer.timeOut(command.client()).woken().get(0).reply()));
            } else if (exchange.woken().size() > outcome.woken().size()) {
                return outcome.then(timer.timeOut(command.client()));
            }
        }
        return outcome;
    }

    /**
     * The keys of the commands and of the readers that they may wake. None if a command has none, and may change any.
     */
    private Set<Bytes> named(List<Step> carriedOut, Set<Integer> blocked) {
        boolean anyKey = carriedOut.stream().anyMatch(step -> step.keys().isEmpty());
        return anyKey
                ? Set.of()
                : Stream.concat(
                                carriedOut.stream(),
                                trace.script()
                                        .commands()
                                        .filter(read -> blocked.contains(read.client()) && read.mayBlock()))
                        .flatMap(step -> step.keys().stream())
                        .collect(toSet());
    }

    private StepDifferences compareAndAdopt(int index, List<Step> queued, Outcome outcome, Set<Bytes> named) {
        Trace.Exchange exchange = trace.exchanges().get(index);
        PortableComparison.Found inReply = comparison.inReplies(
                trace.script().steps().get(index) instanceof Step.Command command
                                && outcome.reply().isPresent()
                                && exchange.reply().isPresent()
                        ? CommandReply.split(
                                command,
                                queued,
                                outcome.reply().get(),
                                exchange.reply().get())
                        : List.of());
        PortableComparison.Found inState = comparison.inDumps(runner, exchange);
        Stream.concat(inReply.tolerated().stream(), inState.tolerated().stream())
                .forEach(tolerance -> log.tolerate(tolerance, trace.script(), index));
        List<UnconfirmedRule> inDoubt = outcome.assumed().stream()
                .filter(rule ->
                        fidelity.doubts(rule) && UnconfirmedDifferences.mayBeAtWork(rule, inReply.differences()))
                .toList();
        return new StepDifferences(settled(inReply, inDoubt, index), settled(inState, inDoubt, index), named);
    }

    /** The differences that do not follow from a rule in doubt. */
    private List<LocatedDifference> settled(PortableComparison.Found found, List<UnconfirmedRule> inDoubt, int index) {
        List<LocatedDifference> left = new ArrayList<>();
        for (LocatedDifference located : found.differences()) {
            if (inDoubt.stream()
                    .anyMatch(rule -> !located.difference().isOfRefusal()
                            && UnconfirmedDifferences.covers(rule, located.difference()))) {
                log.tolerate(Tolerance.UNSETTLED_RULE, trace.script(), index);
            } else {
                left.add(located);
            }
        }
        return left;
    }

    private void report(
            int index, List<Step> carriedOut, Set<Integer> blocked, Outcome outcome, StepDifferences differences) {
        Step step = trace.script().steps().get(index);
        Trace.Exchange exchange = trace.exchanges().get(index);
        PortableMismatches builder = new PortableMismatches(index, step);
        Optional<StepDifferences.Harm> harm = differences.harm();
        Optional<DataEffect> effect = harm.map(StepDifferences.Harm::effect);
        Optional<LocatedDifference> inOutcome = differences.inOutcome();
        boolean hasCause = true;
        if (inOutcome.isPresent()) {
            add(index, redis.against(builder.ofOutcome(inOutcome.get(), effect), inOutcome.get(), exchange));
        } else if (!waits.agree(outcome, exchange)) {
            waits.describe(index, step, blocked, outcome, exchange, effect)
                    .forEach(mismatch ->
                            add(index, Optional.of(mismatch).filter(any -> !waits.agree(redis.outcome(), exchange))));
        } else if (harm.isPresent()
                && exchange.reply().orElse(null) instanceof Reply.Failure
                && harm.get().effect() != DataEffect.CHANGES_OTHER_KEY) {
            add(
                    index,
                    redis.against(
                            builder.ofHalfDone(harm.get().located(), harm.get().effect()),
                            harm.get().located(),
                            exchange));
        } else if (harm.isPresent()
                && carriedOut.stream().anyMatch(PortableChecker::dependsOnLayout)
                && harm.get().located().command().equals("XRANGE")
                && harm.get().effect() != DataEffect.CHANGES_OTHER_KEY) {
            beyondBounds(index, harm.get().located())
                    .ifPresentOrElse(mismatches::add, () -> log.tolerate(Tolerance.OWN_LAYOUT, trace.script(), index));
        } else if (harm.isPresent()) {
            add(
                    index,
                    redis.against(
                            builder.ofData(harm.get().located(), harm.get().effect()),
                            harm.get().located(),
                            exchange));
        } else {
            hasCause = false;
        }
        for (LocatedDifference located : differences.all()) {
            if (located.field().equals(InfoFields.ORDER)) {
                add(index, redis.against(builder.of(located), located, exchange));
            } else if (located.difference().isOfShape()) {
                addOnce(builder.of(located));
            } else if (hasCause) {
                log.tolerate(Tolerance.SAME_STEP, trace.script(), index);
            } else {
                add(index, redis.against(builder.of(located), located, exchange));
            }
        }
    }

    private static boolean dependsOnLayout(Step step) {
        return step instanceof Step.Command command
                && command.name().matches("XADD|XTRIM")
                && (command.has("~") || command.has("ACKED"));
    }

    private Optional<Mismatch> beyondBounds(int index, LocatedDifference entries) {
        return dependsOnLayout(trace.script().steps().get(index))
                ? PortableTrimChecker.check(trace, index, lastDumps.getOrDefault(entries.key(), List.of()))
                : Optional.empty();
    }

    private void add(int index, Optional<Mismatch> mismatch) {
        mismatch.ifPresentOrElse(this::addOnce, () -> log.tolerate(Tolerance.RIGHT_AGAIN, trace.script(), index));
    }

    /** A difference of form is reported once in a script, and any other once in a step. */
    private void addOnce(Mismatch mismatch) {
        if (mismatches.stream()
                .anyMatch(earlier -> (earlier.step() == mismatch.step()
                                || mismatch.signature().isOfShape())
                        && earlier.signature().equals(mismatch.signature()))) {
            log.tolerate(Tolerance.REPEAT, trace.script(), mismatch.step());
        } else {
            mismatches.add(mismatch);
        }
    }

    /** Gives the model's connection the transaction and the watches that the server's has. */
    private void followConnection(int index, Step.Command command, StepDifferences differences) {
        Trace.Exchange exchange = trace.exchanges().get(index);
        Model model = runner.model();
        transactions.follow(
                index,
                command,
                exchange.reply(),
                differences.inOutcome().isPresent(),
                differences.harm().isPresent() || differences.inOutcome().isPresent());
        if (model.inTransaction(command.client()) && !transactions.isOpen(command.client())) {
            model.apply(command.client(), Bytes.list("DISCARD"), () -> 0);
        }
        if (exchange.closed()) {
            addOnce(new PortableMismatches(index, command).ofClosedConnection());
            model.apply(command.client(), Bytes.list("UNWATCH"), () -> 0);
        }
    }
}

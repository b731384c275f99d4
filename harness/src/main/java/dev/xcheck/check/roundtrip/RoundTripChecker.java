package dev.xcheck.check.roundtrip;

import dev.xcheck.check.CheckKind;
import dev.xcheck.check.Difference;
import dev.xcheck.check.ExactFidelity;
import dev.xcheck.check.InfoFields;
import dev.xcheck.check.LocatedDifference;
import dev.xcheck.check.Mismatch;
import dev.xcheck.check.StreamSnapshot;
import dev.xcheck.check.Suppressions;
import dev.xcheck.check.Tolerance;
import dev.xcheck.check.model.ModelChecker;
import dev.xcheck.model.Model;
import dev.xcheck.model.Timer;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.ModelRunner;
import dev.xcheck.script.RoundTrip;
import dev.xcheck.script.Settings;
import dev.xcheck.script.StateQueries;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The reload, restore, replica, aof, rewrite and migrate checks. A copy must equal its original. Where it does not, it
 * must equal the copy that the model predicts, but for the times that are its own.
 */
public record RoundTripChecker(Trace trace, ModelChecker.Result byModel, ExactFidelity fidelity, Suppressions log) {
    private static final Optional<Reply> COPIED = Optional.of(new Reply.Int(1));

    private static final Reply NO_SUCH_KEY = Reply.Int.of(-2);

    /** MIGRATE sends a time to live in whole milliseconds. */
    private static final long ROUNDING_MILLIS = 1;

    public List<Mismatch> check() {
        return Stream.concat(trace.copies().stream(), byCommand().stream())
                .flatMap(copy -> Stream.concat(
                        compare(copy).stream(), StrandedReaders.check(copy, client -> mayWake(client, copy)).stream()))
                .toList();
    }

    /**
     * Whether a timer may answer the blocked client while the copy is made. A model that has stopped early cannot tell.
     */
    private boolean mayWake(int client, Trace.Copy copy) {
        Timer timer = byModel.copies().primary().timer();
        return byModel.derailed()
                || copy.step() >= byModel.steps()
                || timer.deadline(client) <= copy.end()
                || timer.retriable().containsKey(client);
    }

    /**
     * The copies made by COPY, where the dumps after it show both keys. Those between databases are left to the state
     * check.
     */
    private List<Trace.Copy> byCommand() {
        List<Trace.Copy> copies = new ArrayList<>();
        int steps = trace.script().usesDatabases() ? 0 : trace.exchanges().size();
        for (int i = 0; i < steps; i++) {
            Trace.Exchange exchange = trace.exchanges().get(i);
            // A blocked client may have read from the copy before it was dumped.
            if (trace.script().steps().get(i) instanceof Step.Command command
                    && command.name().equals("COPY")
                    && exchange.reply().equals(COPIED)
                    && trace.exchanges().subList(0, i).stream()
                            .allMatch(earlier -> earlier.reply().isPresent())) {
                List<Bytes> keys = command.keys();
                copies.add(new Trace.Copy(
                        RoundTrip.RESTORE,
                        i,
                        dumpOf(keys.get(0), exchange),
                        dumpOf(keys.get(1), exchange),
                        exchange.clock().latest()));
            }
        }
        return copies;
    }

    private static List<Trace.Observation> dumpOf(Bytes key, Trace.Exchange exchange) {
        return exchange.state().stream()
                .filter(observation -> StreamSnapshot.isWhole(observation)
                        && observation.query().get(2).equals(key))
                .toList();
    }

    private List<Mismatch> compare(Trace.Copy copy) {
        if (replies(copy.original()).equals(replies(copy.copied()))) {
            return List.of();
        }
        if (copy.step() >= byModel.steps()
                || (byModel.derailed() && Settings.FINAL_CHECKS.contains(copy.roundTrip()))) {
            log.tolerate(Tolerance.CONSEQUENCE, trace.script(), copy.step());
            return List.of();
        }
        // To predict the copy of a long script takes seconds.
        if (StateQueries.areCut(trace.script()) && copy.roundTrip().follows() && differsOnlyInConsumerTimes(copy)) {
            log.tolerate(Tolerance.COPY_CONSUMER_TIME, trace.script(), copy.step());
            return List.of();
        }
        ModelRunner expected = byModel.copies().of(copy.roundTrip(), copy.step());
        List<LocatedDifference> found = new ArrayList<>();
        for (int i = 0; i < Math.min(copy.original().size(), copy.copied().size()); i++) {
            Trace.Observation copied = copy.copied().get(i);
            unpredicted(copy, copy.original().get(i).reply(), copied, expected.in(copied.database()))
                    .forEach(difference ->
                            found.add(LocatedDifference.inDump(copied.database(), copied.query(), difference)));
        }
        return InfoFields.worstFirst(found).stream()
                .map(located -> describe(copy, located))
                .toList();
    }

    private static boolean differsOnlyInConsumerTimes(Trace.Copy copy) {
        return copy.original().size() == copy.copied().size()
                && IntStream.range(0, copy.copied().size())
                        .boxed()
                        .flatMap(i -> Difference.betweenAnswers(
                                copy.copied().get(i).query(),
                                copy.original().get(i).reply(),
                                copy.copied().get(i).reply())
                                .stream())
                        .allMatch(Difference::isOfConsumerTime);
    }

    /** The differences of one key's copy from both its original and the model's prediction. */
    private List<Difference> unpredicted(Trace.Copy copy, Reply original, Trace.Observation copied, ModelRunner model) {
        List<Difference> fromOriginal = Difference.betweenAnswers(copied.query(), original, copied.reply());
        if (fromOriginal.isEmpty()) {
            return List.of();
        }
        if ((isOfMissingKey(original) || isOfMissingKey(copied.reply()))
                && model.model()
                        .keyspace()
                        .expired(copy.end() + ROUNDING_MILLIS)
                        .contains(LocatedDifference.keyOf(copied.query()))) {
            log.tolerate(Tolerance.COPY_SWEEP, trace.script(), copy.step());
            return List.of();
        }
        if (copy.roundTrip().isMigration()) {
            fromOriginal = withoutRetries(fromOriginal, copy, copied.query());
        }
        // The dump of a key that the copy has lost says so already.
        if (copied.query().get(0).is("PEXPIRETIME")
                && copied.reply().equals(NO_SUCH_KEY)
                && isShownAsLost(copy, copied)) {
            log.tolerate(Tolerance.REPEAT, trace.script(), copy.step());
            return List.of();
        }
        List<Difference> fromModel =
                Difference.betweenAnswers(copied.query(), model.read(copied.query(), timeOf(copy)), copied.reply());
        Set<Difference> left = new LinkedHashSet<>();
        for (Difference lost : fromOriginal) {
            List<Difference> there = fromModel.stream()
                    .filter(other -> other.overlaps(lost))
                    .map(other -> other.path().equals(lost.path()) && other.isOfPresence() ? lost : other)
                    .toList();
            if (there.isEmpty()) {
                log.tolerate(Tolerance.COPY_AS_PREDICTED, trace.script(), copy.step());
            }
            for (Difference difference : there) {
                tolerance(difference, copy, copied, model.model())
                        .ifPresentOrElse(
                                tolerance -> log.tolerate(tolerance, trace.script(), copy.step()),
                                () -> left.add(difference));
            }
        }
        return List.copyOf(left);
    }

    private List<Difference> withoutRetries(List<Difference> differences, Trace.Copy copy, List<Bytes> query) {
        Predicate<Difference> ofRetry = new RetriedReaders(
                        byModel.copies().primary(),
                        new Trace.Span(byModel.copies().end(), copy.end()))
                .canCause(query);
        differences.stream()
                .filter(ofRetry)
                .forEach(difference -> log.tolerate(Tolerance.TIMER_IN_COPY, trace.script(), copy.step()));
        return differences.stream().filter(ofRetry.negate()).toList();
    }

    private static boolean isOfMissingKey(Reply reply) {
        return reply.equals(NO_SUCH_KEY)
                || (reply instanceof Reply.Failure error && error.text().is("ERR no such key"));
    }

    /** A time at which every key that the copy shows was still alive. */
    private long timeOf(Trace.Copy copy) {
        return Settings.FINAL_CHECKS.contains(copy.roundTrip())
                ? byModel.copies().end()
                : trace.exchanges().get(copy.step()).clock().earliest();
    }

    private static boolean isShownAsLost(Trace.Copy copy, Trace.Observation deadline) {
        return copy.copied().stream()
                .anyMatch(dump -> dump.database() == deadline.database()
                        && StateQueries.isOfStream(dump.query())
                        && dump.query().get(2).equals(deadline.query().get(1))
                        && dump.reply() instanceof Reply.Failure);
    }

    private Optional<Tolerance> tolerance(
            Difference difference, Trace.Copy copy, Trace.Observation copied, Model model) {
        if (!(difference.expected() instanceof Reply.Int expected && difference.actual() instanceof Reply.Int actual)) {
            return Optional.empty();
        }
        if (fidelity.isOwnStorage(difference)) {
            return Optional.of(Tolerance.NEWER_STORAGE);
        }
        boolean rebuilt = copy.roundTrip() == RoundTrip.ATOMIC_MIGRATE
                || (copy.roundTrip() == RoundTrip.REWRITE && byModel.copies().rewritesAsCommands());
        boolean replayed = rebuilt || copy.roundTrip().follows();
        if (copied.query().get(0).is("PEXPIRETIME")) {
            return Tolerance.COPY_DEADLINE.when(copy.roundTrip() == RoundTrip.MIGRATE
                    && expected.value() > 0
                    && actual.value() >= expected.value() - ROUNDING_MILLIS
                    && actual.value() - expected.value()
                            <= copy.end() - byModel.copies().end() + ROUNDING_MILLIS);
        }
        if (difference.isOfConsumerTime()) {
            return Tolerance.COPY_CONSUMER_TIME.when(replayed);
        }
        return switch (difference.field()) {
            case "delivery-time" ->
                Tolerance.RUNNING_CLOCK.when(replayed
                        && fidelity.clockRunsOn()
                        && Math.abs(actual.value() - expected.value()) <= widestBracket());
            case "pids-tracked", "iids-tracked", "iids-added" ->
                Tolerance.COPY_SWEEP.when((!difference.field().equals("iids-added") || rebuilt)
                        && actual.value() >= 0
                        && actual.value() < expected.value()
                        && mayHaveSwept(model, copied.query().get(2), copy));
            default -> Optional.empty();
        };
    }

    /** A replica may count the life of an idempotent ID from any time in the step that added it. */
    private boolean mayHaveSwept(Model model, Bytes key, Trace.Copy copy) {
        return model.keyspace().stream(key)
                .filter(stream -> stream.producers().mayForget(copy.end() + widestBracket()))
                .isPresent();
    }

    private long widestBracket() {
        return IntStream.range(0, trace.exchanges().size())
                .filter(i -> trace.script().steps().get(i) instanceof Step.Command)
                .mapToObj(i -> trace.exchanges().get(i).clock())
                .mapToLong(clock -> clock.latest() - clock.earliest())
                .max()
                .orElse(0);
    }

    private static List<Reply> replies(List<Trace.Observation> observations) {
        return observations.stream().map(Trace.Observation::reply).toList();
    }

    private Mismatch describe(Trace.Copy copy, LocatedDifference located) {
        CheckKind check = CheckKind.of(copy.roundTrip());
        Step step = trace.script().steps().get(copy.step());
        String where = switch (copy.roundTrip()) {
            case RELOAD -> "after a reload";
            case RESTORE -> step instanceof Step.Command ? "in a copy" : "after DUMP and RESTORE";
            case REPLICA -> "on a replica";
            case FAILOVER -> "on a promoted replica";
            case KILL -> "after the server is killed and replays its AOF";
            case MIGRATE -> "after MIGRATE";
            case ATOMIC_MIGRATE -> "after atomic slot migration";
            case AOF -> "after the AOF is replayed";
            case REWRITE -> "after the AOF is rewritten and loaded";
        };
        String subject = located.field().equals(InfoFields.REPLY) ? "stream" : Quoting.escape(located.field());
        Difference difference = located.difference();
        boolean asOriginal = copy.original().stream()
                .anyMatch(
                        original -> difference.path().in(original.reply()).equals(Optional.of(difference.expected())));
        return new Mismatch(
                located.signature(check, check.isFinal() ? Optional.empty() : Optional.of(step.name())),
                InfoFields.severity(located.field()),
                "Different " + subject + " " + where,
                copy.step(),
                located.asEvidence(
                        asOriginal
                                ? "the original has the expected value"
                                : "the expected value is the original's, less what such a copy is known to lose"));
    }
}

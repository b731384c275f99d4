package dev.xcheck.check.model;

import dev.xcheck.check.Difference;
import dev.xcheck.model.call.Choices;
import dev.xcheck.model.call.Outcome;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.ModelRunner;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * One way in which a step may have interleaved with the server's clock and timer. TIME before and after the step bounds
 * the clock, nearly always to one millisecond; otherwise each way is tried until one explains the replies.
 *
 * @param readings the clock for the command, then for each blocked client that it wakes; the last one repeats
 * @param timedOut the clients that timed out in this step, by their deadlines
 * @param timeoutsFirst how many of them did so before the command, which no reply tells
 * @param runsOn whether the clock may have advanced within the command; see {@link RunningClock}
 */
record Interleaving(List<Long> readings, List<Integer> timedOut, int timeoutsFirst, boolean runsOn) {
    /** Each further one multiplies the interleavings to try. */
    private static final int MOST_WAKE_UPS_IN_ANY_ORDER = 5;

    /** The timer's work, the clock for each queued command, and the hash order of keys. */
    private record Choice(TimerEvent event, List<Long> queued, List<Bytes> hashOrder) {}

    /** Gives the model these readings of the clock in turn, and then the last one again. */
    private record Readings(Deque<Long> left, List<Bytes> hashOrder) implements Choices {
        @Override
        public long now() {
            return left.size() > 1 ? left.remove() : left.element();
        }

        @Override
        public long nowInTransaction(long atExec) {
            return now();
        }
    }

    /** The one to try first. It is nearly always right, since the dumps show a time that a command has stored. */
    static Interleaving likeliest(Trace.Exchange exchange, List<Integer> timedOut) {
        Trace.Span clock = exchange.clock();
        Long stored = clock.earliest() == clock.latest()
                ? null
                : storedTimes(exchange, clock).floor(clock.latest());
        return new Interleaving(List.of(stored == null ? clock.earliest() : stored), timedOut, timedOut.size(), false);
    }

    /** Every possible interleaving, lazily, given how often the step may run a blocked client again. */
    static Iterator<Interleaving> all(
            Step step, Trace.Exchange exchange, List<Integer> timedOut, int wakeUps, boolean runsOn) {
        NavigableSet<Long> stored = storedTimes(exchange, exchange.clock());
        List<Integer> orders = IntStream.iterate(timedOut.size(), first -> first >= 0, first -> first - 1)
                .boxed()
                .toList();
        boolean anyOrder = step.followsHashOrder() && wakeUps <= MOST_WAKE_UPS_IN_ANY_ORDER;
        Stream<Interleaving> every = candidates(step, exchange.clock())
                .boxed()
                .flatMap(now -> continuations(List.of(now), stored, wakeUps, anyOrder))
                .flatMap(readings -> orders.stream().map(first -> new Interleaving(readings, timedOut, first, runsOn)));
        Interleaving likeliest =
                new Interleaving(likeliest(exchange, timedOut).readings(), timedOut, timedOut.size(), runsOn);
        return Stream.concat(Stream.of(likeliest), every).iterator();
    }

    /** The clock readings worth trying. A wait reads no clock, and can span thousands of milliseconds. */
    private static LongStream candidates(Step step, Trace.Span clock) {
        return step instanceof Step.Wait
                ? LongStream.of(clock.earliest(), clock.latest())
                : LongStream.rangeClosed(clock.earliest(), clock.latest());
    }

    /** A woken client's reading matters only if it was stored, and then the dumps show it. */
    private static Stream<List<Long>> continuations(
            List<Long> readings, NavigableSet<Long> stored, int more, boolean anyOrder) {
        long least = readings.get(anyOrder ? 0 : readings.size() - 1);
        if (more == 0 || stored.higher(least) == null) {
            return Stream.of(readings);
        }
        return Stream.concat(Stream.of(least), stored.tailSet(least, false).stream())
                .map(next -> Stream.concat(readings.stream(), Stream.of(next)).toList())
                .flatMap(longer -> continuations(longer, stored, more - 1, anyOrder));
    }

    /** The times within a span that the dumps show. */
    static NavigableSet<Long> storedTimes(Trace.Exchange exchange, Trace.Span span) {
        NavigableSet<Long> times = new TreeSet<>();
        exchange.state().forEach(observation -> collect(observation.reply(), span, times));
        return times;
    }

    private static void collect(Reply reply, Trace.Span clock, NavigableSet<Long> times) {
        if (reply instanceof Reply.Int number && clock.contains(number.value())) {
            times.add(number.value());
        }
        reply.items().forEach(item -> collect(item, clock, times));
    }

    long now() {
        return readings.get(0);
    }

    /**
     * Plays the step on the model in this interleaving. Clients that timed out are among the woken.
     *
     * @param hashOrder the order of keys to take where the step does not show it
     */
    Outcome play(ModelRunner model, Step step, Trace.Exchange exchange, List<Bytes> hashOrder) {
        int commands = RunningClock.commandsRun(step, exchange);
        List<Choice> choices = new ArrayList<>();
        for (TimerEvent event : TimerEvent.possible(model.model(), step, exchange)) {
            for (List<Bytes> order : KeyHashOrders.possible(model.model(), step, exchange, hashOrder)) {
                choices.add(new Choice(event, Collections.nCopies(commands, now()), order));
            }
            if (runsOn) {
                RunningClock.ticks(commands, now(), exchange)
                        .forEach(queued -> choices.add(new Choice(event, queued, List.of())));
            }
        }
        Choice likeliest = Collections.min(
                choices, Comparator.comparingLong(choice -> disagreements(model.copy(), step, exchange, choice)));
        return play(model, step, exchange, likeliest);
    }

    private long disagreements(ModelRunner model, Step step, Trace.Exchange exchange, Choice choice) {
        Outcome outcome = play(model, step, exchange, choice);
        long inDumps = exchange.state().stream()
                .mapToLong(dump -> Difference.betweenDumps(
                                model.in(dump.database()).read(dump.query(), now()), dump.reply())
                        .size())
                .sum();
        return inDumps
                + (outcome.reply().equals(exchange.reply()) ? 0 : 1)
                + (StepComparison.sameWaits(outcome, exchange) ? 0 : 1);
    }

    private Outcome play(ModelRunner model, Step step, Trace.Exchange exchange, Choice choice) {
        TimerEvent event = choice.event();
        Outcome outcome =
                event.before(model.model(), exchange).then(timeOut(model, timedOut.subList(0, timeoutsFirst)));
        List<Long> times = new ArrayList<>(
                step instanceof Step.Wait ? List.of(exchange.clock().earliest()) : readings);
        times.addAll(1, choice.queued());
        outcome = outcome.then(model.play(step, new Readings(new ArrayDeque<>(times), choice.hashOrder())));
        if (runsOn) {
            ShownTimes.adopt(model.model(), exchange, exchange.clock());
        }
        outcome = outcome.then(TimerEvent.after(model.model(), exchange))
                .then(timeOut(model, timedOut.subList(timeoutsFirst, timedOut.size())));
        // A very short wait can begin and end in one step.
        if (outcome.reply().isEmpty()
                && exchange.woken().size() > outcome.woken().size()
                && step instanceof Step.Command command
                && model.model().timer().deadline(command.client())
                        <= exchange.clock().latest()) {
            return outcome.then(model.model().timer().timeOut(command.client()));
        }
        return outcome;
    }

    private static Outcome timeOut(ModelRunner model, List<Integer> clients) {
        Outcome outcome = Outcome.NONE;
        for (int client : clients) {
            outcome = outcome.then(model.model().timer().timeOut(client));
        }
        return outcome;
    }
}

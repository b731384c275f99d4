package dev.xcheck.check.model;

import dev.xcheck.check.Difference;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Models a clock that advances within a step. Redis 7.0 reads it anew for each command of a transaction, and for each
 * time that a command stores. Every reading must still lie between the TIME before the step and that after it.
 */
final class RunningClock {
    /** The most places in a transaction at which a tick is tried. Each costs a copy of the model. */
    private static final int MOST_PLACES = 16;

    /** Each place also costs a run of the whole transaction, so a longer one gets fewer. */
    private static final int LONGEST_TRANSACTION = 200;

    private RunningClock() {}

    /** How many commands of a transaction the server ran in this step. */
    static int commandsRun(Step step, Trace.Exchange exchange) {
        return step instanceof Step.Command command && command.words().get(0).is("EXEC")
                ? exchange.reply().map(reply -> reply.items().size()).orElse(0)
                : 0;
    }

    /** The possible clock readings of a transaction's commands, if the clock ticked from {@code now} between two. */
    static Stream<List<Long>> ticks(int commands, long now, Trace.Exchange exchange) {
        if (commands > LONGEST_TRANSACTION) {
            return Stream.empty();
        }
        long latest = exchange.clock().latest();
        return LongStream.of(now + 1, latest - 1, latest)
                .filter(later -> later > now && later <= latest)
                .distinct()
                .boxed()
                .flatMap(later -> places(commands, exchange)
                        .mapToObj(before -> Stream.concat(
                                        Collections.nCopies(before, now).stream(),
                                        Collections.nCopies(commands - before, later).stream())
                                .toList()));
    }

    /**
     * Whether a tick within one queued command explains a time in EXEC's reply. Such a command stores two times where
     * the model stores one, and the next command can show that before any dump does.
     */
    static boolean explains(Difference difference, Trace.Span bracket) {
        return difference.isOfTimeWithin(bracket.latest() - bracket.earliest())
                && (difference.isOfIdleTime()
                        || Stream.of(difference.expected(), difference.actual())
                                .allMatch(
                                        time -> time instanceof Reply.Int stored && bracket.contains(stored.value())));
    }

    /** Where to try a tick. In a long transaction, only before commands that list something, and so may show a time. */
    private static IntStream places(int commands, Trace.Exchange exchange) {
        List<Reply> replies = exchange.reply().map(Reply::items).orElse(List.of());
        return IntStream.range(1, commands)
                .filter(place ->
                        commands <= MOST_PLACES || !replies.get(place).items().isEmpty())
                .limit(MOST_PLACES);
    }
}

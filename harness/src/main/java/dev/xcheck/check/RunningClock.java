package dev.xcheck.check;

import dev.xcheck.model.Model;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.Consumer;
import dev.xcheck.model.state.Group;
import dev.xcheck.model.state.PendingEntry;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Follows a clock that runs on within a step. Redis 7.0 reads it anew for each command of a transaction, and for each
 * time that a command stores. Every such reading must still lie within the step's bracket.
 */
final class RunningClock {
    /** Each place for a tick costs a copy of the model. */
    private static final int MOST_PLACES = 16;

    /** And a run of the whole transaction. */
    private static final int LONGEST_TRANSACTION = 200;

    private RunningClock() {}

    /** How many commands of a transaction the server ran in this step. */
    static int commandsRun(Step step, Trace.Exchange exchange) {
        return step instanceof Step.Command command && command.words().get(0).is("EXEC")
                ? exchange.reply().map(reply -> reply.items().size()).orElse(0)
                : 0;
    }

    /** The readings that a transaction's commands may have had, if the clock moved on from {@code now} between two. */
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

    /** In a long transaction, only before the commands that list something: it is they that show or store a time. */
    private static IntStream places(int commands, Trace.Exchange exchange) {
        List<Reply> replies = exchange.reply().map(Reply::items).orElse(List.of());
        return IntStream.range(1, commands)
                .filter(place ->
                        commands <= MOST_PLACES || !replies.get(place).items().isEmpty())
                .limit(MOST_PLACES);
    }

    /** Gives the model each stored time of the dumps that lies within the bracket, where its own does too. */
    static void follow(Model model, Trace.Exchange exchange) {
        for (Trace.Observation dump : exchange.state()) {
            if (!dump.query().get(0).is("XINFO")) {
                continue;
            }
            model.keyspace().stream(dump.query().get(2)).ifPresent(stream -> {
                for (StreamSnapshot.Part shown : StreamSnapshot.Part.whole(dump).parts("groups")) {
                    Group group = stream.groups().get(shown.name());
                    if (group != null) {
                        follow(group, shown, exchange.clock());
                    }
                }
            });
        }
    }

    private static void follow(Group group, StreamSnapshot.Part dump, Trace.Span clock) {
        for (Reply row : dump.value("pending").items()) {
            if (row.items().size() > 2 && row.items().get(2) instanceof Reply.Int time) {
                PendingEntry record =
                        group.pending().get(StreamSnapshot.toId(row.items().get(0)));
                if (record != null) {
                    group.retime(record, settled(record.deliveryTime(), OptionalLong.of(time.value()), clock));
                }
            }
        }
        for (StreamSnapshot.Part shown : dump.parts("consumers")) {
            Consumer consumer = group.consumers().get(shown.name());
            if (consumer != null) {
                group.see(consumer.name(), settled(consumer.seenTime(), shown.number("seen-time"), clock));
                consumer.setActiveTime(settled(consumer.activeTime(), shown.number("active-time"), clock));
            }
        }
    }

    private static long settled(long own, OptionalLong shown, Trace.Span clock) {
        long time = shown.orElse(own);
        return Math.min(own, time) >= clock.earliest() && Math.max(own, time) <= clock.latest() ? time : own;
    }
}

package dev.xcheck.check.model;

import dev.xcheck.check.StreamSnapshot;
import dev.xcheck.model.Model;
import dev.xcheck.model.call.StoredTimes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.Consumer;
import dev.xcheck.model.state.PendingEntry;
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

    /** Where to try a tick. In a long transaction, only before commands that list something, and so may show a time. */
    private static IntStream places(int commands, Trace.Exchange exchange) {
        List<Reply> replies = exchange.reply().map(Reply::items).orElse(List.of());
        return IntStream.range(1, commands)
                .filter(place ->
                        commands <= MOST_PLACES || !replies.get(place).items().isEmpty())
                .limit(MOST_PLACES);
    }

    /** Adopts each stored time from the dumps, if both it and the model's lie within the step's time span. */
    static void follow(Model model, Trace.Exchange exchange) {
        for (Trace.Observation dump : exchange.state()) {
            for (StreamSnapshot.Part group : StreamSnapshot.Part.whole(dump).parts("groups")) {
                model.choose(dump.query().get(2), group.name(), new ShownTimes(group, exchange.clock()));
            }
        }
    }

    private record ShownTimes(StreamSnapshot.Part group, Trace.Span clock) implements StoredTimes {

        @Override
        public long deliveryTime(PendingEntry record) {
            return chosen(
                    record.deliveryTime(),
                    group.value("pending").items().stream()
                            .map(Reply::items)
                            .filter(row -> row.size() > 2 && row.get(0).equals(record.idReply()))
                            .map(row -> row.get(2)));
        }

        @Override
        public long seenTime(Consumer consumer) {
            return chosen(consumer.seenTime(), field(consumer, "seen-time"));
        }

        @Override
        public long activeTime(Consumer consumer) {
            return chosen(consumer.activeTime(), field(consumer, "active-time"));
        }

        private Stream<Reply> field(Consumer consumer, String name) {
            return group.parts("consumers").stream()
                    .filter(shown -> shown.name().equals(consumer.name()))
                    .map(shown -> shown.value(name));
        }

        private long chosen(long own, Stream<Reply> shown) {
            return clock.contains(own)
                            && shown.findFirst().orElse(null) instanceof Reply.Int time
                            && clock.contains(time.value())
                    ? time.value()
                    : own;
        }
    }
}

package dev.xcheck.check.model;

import dev.xcheck.check.StreamSnapshot;
import dev.xcheck.model.Model;
import dev.xcheck.model.call.StoredTimes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.Consumer;
import dev.xcheck.model.state.PendingEntry;
import dev.xcheck.script.Trace;
import java.util.stream.Stream;

/** The times that a dump shows for a group, where the model cannot know them to the millisecond. */
record ShownTimes(StreamSnapshot.Part group, Trace.Span possible) implements StoredTimes {
    /** Has the model adopt each stored time from the dumps, if both that and its own are possible. */
    static void adopt(Model model, Trace.Exchange exchange, Trace.Span possible) {
        for (Trace.Observation dump : exchange.state()) {
            for (StreamSnapshot.Part group : StreamSnapshot.Part.whole(dump).parts("groups")) {
                model.in(dump.database()).choose(dump.query().get(2), group.name(), new ShownTimes(group, possible));
            }
        }
    }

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
        return possible.contains(own)
                        && shown.findFirst().orElse(null) instanceof Reply.Int time
                        && possible.contains(time.value())
                ? time.value()
                : own;
    }
}

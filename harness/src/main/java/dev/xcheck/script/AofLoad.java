package dev.xcheck.script;

import dev.xcheck.model.Model;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.StreamId;
import java.util.List;
import java.util.stream.Stream;

/**
 * One load of an append-only file, and what its result tells of the choices that a server has there.
 *
 * @param earliest a time before the load
 * @param now the time that is taken for it
 * @param shown the dumps of the real copy; none if there is no server
 */
public record AofLoad(long earliest, long now, List<Trace.Observation> shown) {
    public AofLoad(long now, List<Trace.Observation> shown) {
        this(now, now, shown);
    }

    /** Of two predictions, the one that has more streams right in their entries and idempotent IDs; else the first. */
    ModelRunner likelier(ModelRunner first, ModelRunner second) {
        return agreements(second) > agreements(first) ? second : first;
    }

    private long agreements(ModelRunner copy) {
        return streams()
                .flatMap(dump -> {
                    Reply predicted = copy.in(dump.database()).read(dump.query(), now);
                    return Stream.of("length", "iids-tracked")
                            .filter(field ->
                                    ReplyPath.field(predicted, field).equals(ReplyPath.field(dump.reply(), field)));
                })
                .count();
    }

    /**
     * When the copy runs this command. An XADD that has no ID takes the time of the next entry that the real copy has
     * got since the load began.
     */
    long timeOf(List<Bytes> words, Model copy) {
        if (!words.get(0).is("XADD") || !words.contains(Bytes.of("*"))) {
            return now;
        }
        StreamId last = copy.replaying().keyspace().streamOrEmpty(words.get(1)).lastId();
        return streams()
                .filter(dump -> dump.query().get(2).equals(words.get(1)))
                .flatMap(dump -> ReplyPath.field(dump.reply(), "entries").stream())
                .flatMap(entries -> entries.items().stream())
                .flatMap(entry -> entry.items().stream().limit(1))
                .flatMap(
                        id -> id instanceof Reply.Bulk text ? StreamId.parse(text.value(), 0).stream() : Stream.empty())
                .filter(id -> id.isAbove(last) && id.ms() >= earliest)
                .findFirst()
                .map(StreamId::ms)
                .orElse(now);
    }

    private Stream<Trace.Observation> streams() {
        return shown.stream().filter(dump -> StateQueries.isOfStream(dump.query()));
    }
}

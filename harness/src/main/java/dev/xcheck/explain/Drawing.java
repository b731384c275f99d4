package dev.xcheck.explain;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.RedisStream;
import dev.xcheck.model.state.Value;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One key as {@code drawing.html} shows it, with what the step did to it picked out. A string has only its facts. */
record Drawing(
        String name,
        String type,
        String change,
        List<Fact> facts,
        List<Shown<NodeDrawing>> nodes,
        List<Shown<GroupDrawing>> groups,
        @Nullable ProducersDrawing producers) {
    static final int MOST_ROWS = 24;

    private static final int MOST_KEYS = 6;
    private static final int MOST_NODES = 12;
    private static final int MOST_GROUPS = 8;

    /** The keys that the step touches come first. */
    static List<Shown<Drawing>> of(Moment moment, Predicate<Bytes> touched) {
        List<Diff<Bytes, Value>> keys = moment.keys().stream()
                .sorted(Comparator.comparing(key -> !touched.test(key.key())))
                .toList();
        return Shown.some(keys, MOST_KEYS, key -> touched.test(key.key()), key -> of(key, moment));
    }

    private static Drawing of(Diff<Bytes, Value> key, Moment moment) {
        String name = Brief.word(key.key());
        if (key.latest() instanceof Value.Text text) {
            return new Drawing(
                    name,
                    "string",
                    key.change(),
                    List.of(new Fact("value", Brief.word(text.text()), "")),
                    List.of(),
                    List.of(),
                    null);
        }
        Diff<Bytes, RedisStream> stream = Moment.streams(key);
        return new Drawing(
                name,
                "stream",
                key.change(),
                List.of(
                        Fact.of("length", stream, RedisStream::length),
                        Fact.of("last ID", stream, RedisStream::lastId),
                        Fact.of("entries added", stream, RedisStream::entriesAdded),
                        Fact.of("largest deleted ID", stream, RedisStream::maxDeletedId)),
                Shown.some(
                        stream.within(RedisStream::nodes),
                        MOST_NODES,
                        NodeDrawing::isTouched,
                        node -> NodeDrawing.of(node, stream, moment)),
                Shown.some(
                        stream.within(RedisStream::groups),
                        MOST_GROUPS,
                        GroupDrawing::isTouched,
                        group -> GroupDrawing.of(group, stream, moment)),
                ProducersDrawing.of(stream).orElse(null));
    }
}

package dev.xcheck.tools.explain;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.StreamView;
import dev.xcheck.model.state.Value;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One key as {@code drawing.html} shows it, with what the step did to it picked out. A string has only its facts. */
record KeyDrawing(
        String name,
        String type,
        String change,
        List<LabelledValue> facts,
        List<AbridgedItem<NodeDrawing>> nodes,
        List<AbridgedItem<GroupDrawing>> groups,
        @Nullable ProducersDrawing producers) {
    static final int MOST_ROWS = 24;

    private static final int MOST_KEYS = 6;
    private static final int MOST_NODES = 12;
    private static final int MOST_GROUPS = 8;

    /** The keys that the step touches come first. */
    static List<AbridgedItem<KeyDrawing>> of(StepState state, Predicate<Bytes> touched) {
        List<Diff<Bytes, Value>> keys = state.keys().stream()
                .sorted(Comparator.comparing(key -> !touched.test(key.key())))
                .toList();
        return AbridgedItem.some(keys, MOST_KEYS, key -> touched.test(key.key()), key -> of(key, state));
    }

    private static KeyDrawing of(Diff<Bytes, Value> key, StepState state) {
        String name = Abbreviations.word(key.key());
        if (key.latest() instanceof Value.Text text) {
            return new KeyDrawing(
                    name,
                    "string",
                    key.change(),
                    List.of(new LabelledValue("value", Abbreviations.word(text.text()), "")),
                    List.of(),
                    List.of(),
                    null);
        }
        Diff<Bytes, StreamView> stream = StepState.streams(key);
        return new KeyDrawing(
                name,
                "stream",
                key.change(),
                List.of(
                        LabelledValue.of("length", stream, StreamView::length),
                        LabelledValue.of("last ID", stream, StreamView::lastId),
                        LabelledValue.of("entries added", stream, StreamView::entriesAdded),
                        LabelledValue.of("largest deleted ID", stream, StreamView::maxDeletedId)),
                AbridgedItem.some(
                        stream.within(StreamView::nodes),
                        MOST_NODES,
                        NodeDrawing::isTouched,
                        node -> NodeDrawing.of(node, stream, state)),
                AbridgedItem.some(
                        stream.within(StreamView::groups),
                        MOST_GROUPS,
                        GroupDrawing::isTouched,
                        group -> GroupDrawing.of(group, stream, state)),
                ProducersDrawing.of(stream).orElse(null));
    }
}

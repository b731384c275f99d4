package dev.xcheck.tools.explain;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.model.state.ProducersView;
import dev.xcheck.model.state.StreamView;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The idempotent IDs that a stream remembers. */
record ProducersDrawing(List<LabelledValue> facts, List<AbridgedItem<Row>> pairs) {
    private static final List<LabelledValue> UNUSED = facts(new Diff<>(Bytes.EMPTY, null, StreamView.empty()));

    record Memory(String producer, String iid, String entry) {}

    record Row(Memory memory, String change) {}

    /** Empty for a stream that has had nothing to do with them. */
    static Optional<ProducersDrawing> of(Diff<Bytes, StreamView> stream) {
        List<AbridgedItem<Row>> pairs = AbridgedItem.some(
                stream.within(ProducersDrawing::memories),
                KeyDrawing.MOST_ROWS,
                pair -> !pair.change().isEmpty(),
                pair -> new Row(pair.latest(), pair.change()));
        List<LabelledValue> facts = facts(stream);
        return pairs.isEmpty() && facts.equals(UNUSED)
                ? Optional.empty()
                : Optional.of(new ProducersDrawing(facts, pairs));
    }

    private static List<LabelledValue> facts(Diff<Bytes, StreamView> stream) {
        return List.of(
                LabelledValue.of("kept for", stream, some -> some.producers().duration() + " s"),
                LabelledValue.of(
                        "most per producer", stream, some -> some.producers().maxSize()),
                LabelledValue.of("duplicates", stream, some -> some.producers().duplicates()));
    }

    /** By producer and idempotent ID, spelled in full. */
    static NavigableMap<String, Memory> memories(StreamView stream) {
        ProducersView producers = stream.producers();
        NavigableMap<String, Memory> memories = new TreeMap<>();
        for (ProducersView.Pair pair : producers.pairs()) {
            memories.put(
                    Quoting.join(Stream.concat(Stream.of(pair.producer()), pair.iid().stream())
                            .toList()),
                    new Memory(
                            Abbreviations.word(pair.producer()),
                            Abbreviations.words(pair.iid(), " "),
                            producers.recall(pair).orElseThrow().toString()));
        }
        return memories;
    }
}

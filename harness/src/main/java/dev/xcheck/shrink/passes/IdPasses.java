package dev.xcheck.shrink.passes;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.StreamId;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import dev.xcheck.script.syntax.CommandSpecs;
import dev.xcheck.script.syntax.Role;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Passes towards the IDs 1-0, 2-0 and so on. */
final class IdPasses {
    private static final String EXCLUSIVE = "(";
    private static final int FIRST_IDS = 6;
    /** In the year 3084. After such an ID, automatic ones do not depend on the clock. */
    private static final long FUTURE = 1L << 45;

    private IdPasses() {}

    /** Writes out the ID that each {@code *} made: in all steps, or in all but the last. */
    static Stream<Script> explicit(ScriptDraft draft) {
        List<Step> steps = draft.reword((step, word) -> made(draft, step, word)).steps();
        return Stream.of(steps, ScriptEdits.set(steps, draft.last(), draft.step(draft.last())))
                .map(draft.script()::withSteps);
    }

    /** Renumbers all IDs in their order; or, should shared milliseconds matter, each half on its own. */
    static Stream<Script> renumber(ScriptDraft draft) {
        List<StreamId> ids = ids(draft);
        UnaryOperator<StreamId> whole = id -> new StreamId(Collections.binarySearch(ids, id) + 1L, 0);
        LongUnaryOperator ms = ranks(ids, StreamId::ms);
        LongUnaryOperator seq = ranks(ids, StreamId::seq);
        return Stream.<UnaryOperator<StreamId>>of(
                        whole,
                        id -> new StreamId(ms.applyAsLong(id.ms()), seq.applyAsLong(id.seq())),
                        id -> new StreamId(ms.applyAsLong(id.ms()), id.seq()),
                        id -> new StreamId(id.ms(), seq.applyAsLong(id.seq())),
                        id -> Long.compareUnsigned(id.ms(), FUTURE) < 0 ? id : new StreamId(FUTURE, id.seq()))
                .map(numbering -> ScriptEdits.reword(draft.script(), word -> respell(word, numbering)));
    }

    /** Puts the next free ID in place of the maximum, which renumbering leaves alone. */
    static Stream<Script> withoutMaximum(ScriptDraft draft) {
        return Stream.of(ScriptEdits.rename(
                draft.script(),
                Role.ID,
                StreamId.MAX.bytes(),
                CanonicalWords.id(ids(draft).size() + 1L)));
    }

    /** Closes the gap between two neighbouring IDs, wherever they stand. */
    static Stream<Script> merge(ScriptDraft draft) {
        List<StreamId> ids = ids(draft);
        return IntStream.range(1, ids.size())
                .mapToObj(upper -> ScriptEdits.reword(
                        draft.script(),
                        word -> respell(word, id -> id.equals(ids.get(upper)) ? ids.get(upper - 1) : id)));
    }

    /** Puts a symbol, an early ID or the one that it stood for in place of an ID. */
    static Stream<List<Bytes>> plainer(ScriptDraft draft, int step) {
        long known = draft.allWords().filter(CommandWord::isNewId).count();
        return CommandWord.all(draft.step(step)).stream()
                .filter(word -> word.role() == Role.ID)
                .flatMap(word -> Stream.of(
                                CommandSpecs.of(word.command()).idSymbols().stream(),
                                LongStream.rangeClosed(1, Math.min(known + 1, FIRST_IDS))
                                        .mapToObj(CanonicalWords::id),
                                Stream.of(made(draft, step, word), new Bytes(inclusive(word))))
                        .flatMap(Function.identity())
                        .map(id -> ScriptEdits.set(draft.words(step), word.index(), id)));
    }

    private static List<StreamId> ids(ScriptDraft draft) {
        return draft.allWords()
                .flatMap(word -> parse(word).stream())
                .distinct()
                .sorted()
                .toList();
    }

    private static Bytes made(ScriptDraft draft, int step, CommandWord word) {
        return word.isAutomaticId()
                        && CommandSpecs.words(draft.words(step), Role.PRODUCER).isEmpty()
                        && draft.simulation().result(step).orElse(Reply.Nil.BULK) instanceof Reply.Bulk id
                ? id.value()
                : word.text();
    }

    /** Numbers the values of one half from 1, leaving 0 as it is. */
    private static LongUnaryOperator ranks(List<StreamId> ids, ToLongFunction<StreamId> half) {
        List<Long> values = LongStream.concat(LongStream.of(0), ids.stream().mapToLong(half))
                .distinct()
                .boxed()
                .sorted(Long::compareUnsigned)
                .toList();
        return value -> Collections.binarySearch(values, value, Long::compareUnsigned);
    }

    private static Bytes respell(CommandWord word, UnaryOperator<StreamId> numbering) {
        String prefix = word.text().chars().startsWith(EXCLUSIVE) ? EXCLUSIVE : "";
        String suffix = "-*";
        return parse(word)
                .map(numbering)
                .map(id -> word.text().chars().endsWith(suffix) ? Long.toUnsignedString(id.ms()) + suffix : prefix + id)
                .map(Bytes::new)
                .orElse(word.text());
    }

    /** Empty for the two limits too, since commands treat them apart. */
    private static Optional<StreamId> parse(CommandWord word) {
        return word.role() == Role.ID
                ? StreamId.parse(new Bytes(inclusive(word).replace("-*", "")), 0)
                        .filter(id -> !id.equals(StreamId.MIN) && !id.equals(StreamId.MAX))
                : Optional.empty();
    }

    private static String inclusive(CommandWord word) {
        String text = word.text().chars();
        return text.startsWith(EXCLUSIVE) ? text.substring(1) : text;
    }
}

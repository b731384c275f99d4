package dev.xcheck.shrink.passes;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import dev.xcheck.script.syntax.Role;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Passes towards small numbers and short values. */
final class ValuePasses {
    private static final long HOUR = 3_600_000;

    /** A larger number is most likely one of the limits of an integer type, which no search would improve on. */
    private static final long WORTH_BISECTING = 1 << 22;

    private ValuePasses() {}

    /** Gives every entry one plain field, or at least plain values. */
    static Stream<Script> plainEntries(ScriptDraft draft) {
        return Stream.of(
                withPlainEntries(draft.script()),
                ScriptEdits.reword(
                        draft.script(), word -> word.role() == Role.VALUE ? CanonicalWords.VALUE : word.text()));
    }

    static Script withPlainEntries(Script script) {
        return script.mapCommands(ValuePasses::withPlainEntry);
    }

    private static Step.Command withPlainEntry(Step.Command command) {
        int first = command.roles().indexOf(Role.FIELD);
        return first < 0
                ? command
                : command.withWords(Bytes.list(
                        command.words().subList(0, first), CanonicalWords.name(Role.FIELD, 0), CanonicalWords.VALUE));
    }

    /** Lowers a number together with its equals in other places, as an idle time with its threshold. */
    static Stream<Script> equalNumbers(ScriptDraft draft, int step) {
        return CommandWord.all(draft.step(step)).stream()
                .filter(word -> word.role() == Role.NUMBER)
                .filter(word -> draft.allWords()
                                .filter(other -> other.text().equals(word.text()))
                                .count()
                        > 1)
                .flatMap(word -> numbers(word)
                        .map(number -> ScriptEdits.rename(draft.script(), Role.NUMBER, word.text(), number)));
    }

    static Stream<List<Bytes>> plainer(ScriptDraft draft, int step) {
        return CommandWord.all(draft.step(step)).stream()
                .flatMap(word -> plainer(word).map(text -> ScriptEdits.set(draft.words(step), word.index(), text)));
    }

    private static Stream<Bytes> plainer(CommandWord word) {
        return switch (word.role()) {
            case NUMBER, ID_COUNT -> numbers(word);
            case VALUE, FIELD, STRAY -> CanonicalWords.isOdd(word) ? values(word.text()) : Stream.empty();
            case NAME, OPTION -> Stream.of(new Bytes(word.text().keyword()));
            default -> Stream.empty();
        };
    }

    /** Times stay zero or whole hours, so that the outcome does not come to depend on milliseconds. */
    private static Stream<Bytes> numbers(CommandWord word) {
        long number = word.text().integer().orElse(-1);
        LongStream plainer = number < 0 ? LongStream.of(0, 1, -1) : below(number);
        return (word.isTime() ? LongStream.of(0, HOUR, 2 * HOUR) : plainer).mapToObj(Bytes::of);
    }

    private static Stream<Bytes> values(Bytes text) {
        return LongStream.concat(
                        LongStream.concat(LongStream.of(1), below(text.length())), LongStream.of(text.length()))
                .mapToObj(CanonicalWords::value);
    }

    /**
     * The first few numbers, then a bisection. Each probe clears one bit and sets all below it, so the probes that have
     * failed come up again unchanged after one succeeds, and are not run twice.
     */
    static LongStream below(long number) {
        LongStream bisection = LongStream.iterate(Long.highestOneBit(number), bit -> bit > 0, bit -> bit / 2)
                .filter(bit -> number < WORTH_BISECTING && (number & bit) != 0)
                .map(bit -> (number & ~bit) | (bit - 1));
        return LongStream.concat(LongStream.of(0, 1, 2, 3, 15, 255), bisection).filter(lower -> lower < number);
    }
}

package dev.xcheck.shrink.passes;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.StreamView;
import dev.xcheck.script.Script;
import dev.xcheck.script.syntax.CommandSpecs;
import dev.xcheck.script.syntax.Role;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Passes over the options and lists within one command. */
final class OptionPasses {
    /** The longest option, {@code MAXLEN ~ 1 LIMIT 1}, cannot go in parts. */
    private static final int LONGEST_OPTION = 5;

    /** Past this many words, a command is first cut in halves, quarters and so on. */
    private static final int FEW_WORDS = 16;

    private static final long TWO_HOURS = 7_200_000;

    private OptionPasses() {}

    /** Drops an option, IDs, fields, or a key with its ID. */
    static Stream<List<Bytes>> dropWords(ScriptDraft draft, int step) {
        List<CommandWord> words = CommandWord.all(draft.step(step));
        int size = words.size();
        IntStream lengths = IntStream.concat(
                IntStream.iterate(Integer.highestOneBit(size), length -> length > LONGEST_OPTION, length -> length / 2),
                IntStream.iterate(LONGEST_OPTION, length -> length > 0, length -> length - 1));
        Stream<List<CommandWord>> kept = lengths.boxed()
                .flatMap(length -> IntStream.iterate(
                                size, to -> to > length, to -> to - (size > FEW_WORDS ? length : 1))
                        .mapToObj(to -> ScriptEdits.splice(words, to - length, to, List.of())));
        return Stream.concat(withoutOneStream(words), kept)
                .filter(rest -> draft.isRefused(step) || keepsRoles(rest))
                .flatMap(rest -> Stream.of(recounted(words, rest), texts(rest)).distinct());
    }

    /** Puts options in their usual order, or a plainer one in place of another. */
    static Stream<List<Bytes>> plainer(ScriptDraft draft, int step) {
        List<CommandWord> words = CommandWord.all(draft.step(step));
        Stream<List<Bytes>> swaps = words.stream()
                .filter(word -> word.role() == Role.OPTION)
                .flatMap(option -> swaps(draft, step, words, option));
        return Stream.concat(Stream.of(sorted(words)), swaps);
    }

    /** Puts IDMPAUTO for IDMP in every step at once, so that a retry stays one. */
    static Stream<Script> automaticIids(ScriptDraft draft) {
        return Stream.of(draft.script()
                .mapCommands(add -> add.name().equals("XADD") ? add.withWords(automatic(CommandWord.all(add))) : add));
    }

    private static List<Bytes> automatic(List<CommandWord> add) {
        return add.stream()
                .filter(word -> word.role() != Role.IID)
                .map(word -> word.role() == Role.OPTION && word.text().is("IDMP") ? Bytes.of("IDMPAUTO") : word.text())
                .toList();
    }

    private static Stream<List<Bytes>> swaps(ScriptDraft draft, int step, List<CommandWord> words, CommandWord option) {
        List<Bytes> texts = texts(words);
        int at = option.index();
        return switch (option.text().keyword()) {
            case "ACKED" -> Stream.of(ScriptEdits.set(texts, at, Bytes.of("DELREF")));
            case "SILENT", "FATAL" -> Stream.of(ScriptEdits.set(texts, at, Bytes.of("FAIL")));
            case "IDMP" -> Stream.of(automatic(words));
            case "IDMP-MAXSIZE" -> Stream.of(ScriptEdits.set(texts, at, Bytes.of("IDMP-DURATION")));
            case "TIME" -> Stream.of(ScriptEdits.splice(texts, at, at + 2, Bytes.list("IDLE", TWO_HOURS)));
            case "MINID" -> {
                int threshold = at + (words.get(at + 1).isTrimMode() ? 2 : 1);
                List<Bytes> byLength = ScriptEdits.set(texts, at, Bytes.of("MAXLEN"));
                int left = draft.stateBefore(step + 1).stream(texts.get(1))
                        .map(StreamView::length)
                        .orElse(0);
                yield IntStream.of(0, left, left - 1, 1)
                        .mapToObj(length -> ScriptEdits.set(byLength, threshold, Bytes.of(length)));
            }
            default -> Stream.empty();
        };
    }

    private static List<Bytes> sorted(List<CommandWord> words) {
        List<CommandWord> head = new ArrayList<>();
        List<List<CommandWord>> options = new ArrayList<>();
        int end = words.stream()
                .filter(CommandWord::isNewId)
                .mapToInt(CommandWord::index)
                .findFirst()
                .orElse(words.size());
        for (CommandWord word : words.subList(0, end)) {
            if (word.role() == Role.OPTION && !word.isTrimMode()) {
                options.add(new ArrayList<>());
            }
            (options.isEmpty() ? head : options.get(options.size() - 1)).add(word);
        }
        options.sort(Comparator.comparingInt(option -> CanonicalWords.optionRank(option.get(0))));
        options.forEach(head::addAll);
        head.addAll(words.subList(end, words.size()));
        return texts(head);
    }

    private static Stream<List<CommandWord>> withoutOneStream(List<CommandWord> words) {
        List<CommandWord> keys =
                words.stream().filter(word -> word.role() == Role.KEY).toList();
        return keys.stream()
                .filter(key -> key.command().startsWith("XREAD"))
                .map(key -> words.stream()
                        .filter(word -> word.index() != key.index() && word.index() != key.index() + keys.size())
                        .toList());
    }

    private static boolean keepsRoles(List<CommandWord> rest) {
        return CommandSpecs.roles(texts(rest))
                .equals(rest.stream().map(CommandWord::role).toList());
    }

    /** The rest of the words, with the count of each IDS block lowered by the IDs that it has lost. */
    private static List<Bytes> recounted(List<CommandWord> words, List<CommandWord> rest) {
        return rest.stream()
                .map(word -> word.role() == Role.ID_COUNT
                                && word.text().integer().isPresent()
                        ? Bytes.of(word.text().integer().orElseThrow() - idsAfter(word, words) + idsAfter(word, rest))
                        : word.text())
                .toList();
    }

    private static long idsAfter(CommandWord count, List<CommandWord> words) {
        return words.stream()
                .dropWhile(word -> word.index() <= count.index())
                .takeWhile(word -> word.role() == Role.ID)
                .count();
    }

    private static List<Bytes> texts(List<CommandWord> words) {
        return words.stream().map(CommandWord::text).toList();
    }
}

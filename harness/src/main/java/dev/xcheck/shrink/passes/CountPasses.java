package dev.xcheck.shrink.passes;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.StreamId;
import dev.xcheck.script.Script;
import dev.xcheck.script.syntax.Role;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Passes that drop entries, and adjust the numbers and IDs that counted on them. */
final class CountPasses {
    /** With at most this many counts in a script, each is tried both lowered and unchanged. */
    private static final int FEW_COUNTS = 3;

    private static final int LEAST_DEFAULT = 10;

    private CountPasses() {}

    /** Drops this XADD and some of those straight before it. */
    static Stream<Script> dropAdds(ScriptDraft draft, int step) {
        int adds = 0;
        while (draft.isAdd(step - adds) && !draft.isAmidAdds(step)) {
            adds++;
        }
        return IntStream.iterate(Integer.highestOneBit(adds), dropped -> dropped > 0, dropped -> dropped / 2)
                .boxed()
                .flatMap(dropped -> lowered(draft, draft.without(step + 1 - dropped, step + 1), dropped));
    }

    /** Drops the XADDs straight before one that opens a node. The later entries keep their places in their nodes. */
    static Stream<Script> dropFullNodes(ScriptDraft draft, int step) {
        int first = step;
        while (draft.isAdd(first - 1)) {
            first--;
        }
        return first < step && draft.isAdd(step) && nodesBefore(draft, step + 1) > nodesBefore(draft, step)
                ? Stream.of(draft.without(first, step))
                : Stream.empty();
    }

    private static int nodesBefore(ScriptDraft draft, int step) {
        return draft.stateBefore(step)
                .streams()
                .mapToInt(stream -> stream.nodes().size())
                .sum();
    }

    /** Drops this XADD, and points what named its entry at a neighbour. */
    static Stream<Script> dropAndRepoint(ScriptDraft draft, int step) {
        List<Bytes> added = draft.allWords()
                .filter(CommandWord::isNewId)
                .map(CommandWord::text)
                .toList();
        Script shorter = draft.without(step, step + 1);
        return CommandWord.all(draft.step(step)).stream()
                .filter(word -> word.isNewId() && !draft.isAmidAdds(step))
                .flatMap(word -> {
                    int index = added.indexOf(word.text());
                    return IntStream.of(index - 1, index + 1)
                            .filter(other -> other >= 0 && other < added.size())
                            .mapToObj(other -> ScriptEdits.rename(shorter, Role.ID, word.text(), added.get(other)))
                            .flatMap(script -> Stream.of(script, lower(script, 1, count -> true)));
                });
    }

    /** Drops a step without which a later XADD's ID is too small, and gives that XADD the next one. */
    static Stream<Script> dropAndRaise(ScriptDraft draft, int step) {
        ScriptDraft shorter = draft.of(draft.without(step, step + 1));
        return IntStream.range(step, shorter.size())
                .filter(later -> shorter.isRefused(later) && !draft.isRefused(later + 1))
                .limit(1)
                .boxed()
                .flatMap(add -> CommandWord.all(shorter.step(add)).stream()
                        .filter(CommandWord::isNewId)
                        .map(id -> {
                            StreamId last = shorter.stateBefore(add)
                                    .streamOrEmpty(shorter.words(add).get(1))
                                    .lastId();
                            return shorter.with(
                                    add,
                                    ScriptEdits.splice(
                                            shorter.words(add),
                                            id.index(),
                                            id.index() + 1,
                                            List.of(new StreamId(last.ms() + 1, 0).bytes())));
                        }));
    }

    /** Gives a command an explicit limit of 1, and drops the many entries that reaching its default limit needed. */
    static Stream<Script> lowerDefault(ScriptDraft draft, int step) {
        List<Bytes> words = draft.words(step);
        List<Integer> adds =
                IntStream.range(0, step).filter(draft::isAdd).boxed().toList();
        if (adds.size() < LEAST_DEFAULT) {
            return Stream.empty();
        }
        Stream<List<Bytes>> limited = switch (draft.name(step)) {
            case "XTRIM", "XADD" ->
                words.stream()
                        .filter(word -> word.is("~"))
                        .map(word -> ScriptEdits.splice(words, 2, 2, Bytes.list("LIMIT", 1)));
            case "XAUTOCLAIM", "XINFO STREAM" -> Stream.of(Bytes.list(words, "COUNT", 1));
            default -> Stream.empty();
        };
        return limited.map(changed -> draft.of(draft.with(step, changed)).without(other -> adds.indexOf(other) > 1));
    }

    private static Stream<Script> lowered(ScriptDraft draft, Script shorter, int dropped) {
        List<CommandWord> counts = draft.of(shorter)
                .allWords()
                .filter(word -> isLowerable(word, dropped))
                .distinct()
                .toList();
        int all = (1 << Math.min(counts.size(), FEW_COUNTS)) - 1;
        Stream<Script> versions = IntStream.rangeClosed(0, all)
                .mapToObj(spared -> lower(shorter, dropped, count -> (spared >> counts.indexOf(count) & 1) == 0));
        return versions.flatMap(script -> withNodeLimits(draft, script, dropped));
    }

    /** Where the script filled a node, the fewer entries must still fill one. */
    private static Stream<Script> withNodeLimits(ScriptDraft draft, Script script, int dropped) {
        if (!SettingPasses.fillsNode(draft)) {
            return Stream.of(script);
        }
        long limit = draft.stateBefore(0).limits().maxEntries();
        return Stream.concat(
                Stream.of(script),
                LongStream.of(1, limit - dropped)
                        .filter(entries -> entries > 0)
                        .mapToObj(entries -> SettingPasses.withNodesOf(entries, script)));
    }

    private static Script lower(Script script, int by, Predicate<CommandWord> chosen) {
        return ScriptEdits.reword(
                script,
                word -> isLowerable(word, by) && chosen.test(word)
                        ? Bytes.of(word.text().integer().orElseThrow() - by)
                        : word.text());
    }

    private static boolean isLowerable(CommandWord word, int by) {
        return word.isCount() && word.text().integer().orElse(0) >= by;
    }
}

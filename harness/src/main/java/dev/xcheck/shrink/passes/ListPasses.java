package dev.xcheck.shrink.passes;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.syntax.CommandFlag;
import dev.xcheck.script.syntax.CommandSpecs;
import dev.xcheck.script.syntax.Role;
import java.util.List;
import java.util.stream.Stream;

/** Ways for one command with a list of IDs to do the work of two. */
final class ListPasses {

    private ListPasses() {}

    /** Versions of the later step that also do what the earlier one did. */
    static Stream<List<Bytes>> joined(ScriptDraft draft, int earlier, int step) {
        List<Bytes> ids = ids(draft, earlier).stream().map(CommandWord::text).toList();
        return ids.isEmpty()
                ? Stream.empty()
                : Stream.concat(prepending(ids, draft, step), acknowledging(ids, draft, earlier, step));
    }

    private static Stream<List<Bytes>> prepending(List<Bytes> ids, ScriptDraft draft, int step) {
        return ids(draft, step).stream().limit(1).map(first -> {
            List<Bytes> words = draft.words(step);
            int at = first.index();
            boolean counted = CommandWord.all(draft.step(step)).get(at - 1).role() == Role.ID_COUNT;
            List<Bytes> longer = ScriptEdits.splice(words, at, at, ids);
            return counted
                    ? ScriptEdits.set(
                            longer, at - 1, Bytes.of(words.get(at - 1).integer().orElse(0) + ids.size()))
                    : longer;
        });
    }

    /** XACKDEL, for an XACK and a later command with a policy. */
    private static Stream<List<Bytes>> acknowledging(List<Bytes> ids, ScriptDraft draft, int earlier, int step) {
        return draft.words(step).stream()
                .filter(word -> draft.name(earlier).equals("XACK") && (word.is("ACKED") || word.is("DELREF")))
                .map(policy ->
                        Bytes.list("XACKDEL", draft.words(earlier).subList(1, 3), policy, "IDS", ids.size(), ids));
    }

    private static List<CommandWord> ids(ScriptDraft draft, int step) {
        return CommandWord.all(draft.step(step)).stream()
                .filter(word -> word.role() == Role.ID
                        && CommandSpecs.of(word.command()).is(CommandFlag.ID_LIST))
                .toList();
    }
}

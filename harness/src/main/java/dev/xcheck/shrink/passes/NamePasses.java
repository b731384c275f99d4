package dev.xcheck.shrink.passes;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import dev.xcheck.script.syntax.Role;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Passes towards few and canonical names, and the order of steps that decides which name comes first. */
final class NamePasses {
    private static final int FIRST_NAMES = 3;

    private NamePasses() {}

    /** Keywords in upper case, and names in order of first use. */
    static Stream<Script> tidy(ScriptDraft draft) {
        Script script = draft.script();
        return Stream.of(byFirstUse(inUsualCase(script)), inUsualCase(script), byFirstUse(script));
    }

    /** Gives a name of this step a canonical one, new or taken: everywhere, or else here alone. */
    static Stream<Script> merge(ScriptDraft draft, int step) {
        return CommandWord.all(draft.step(step)).stream()
                .filter(word -> CanonicalWords.isNamed(word.role()))
                .flatMap(word -> IntStream.range(0, FIRST_NAMES)
                        .mapToObj(index -> CanonicalWords.name(word.role(), index))
                        .takeWhile(name -> !name.equals(word.text()))
                        .flatMap(name -> Stream.of(
                                ScriptEdits.rename(draft.script(), word.role(), word.text(), name),
                                draft.with(
                                        step,
                                        ScriptEdits.reword(
                                                draft.step(step),
                                                other -> other.equals(word) ? name : other.text())))));
    }

    /** Drops a RENAME or COPY, and lets the key itself stand for the result. */
    static Stream<Script> bypassMove(ScriptDraft draft, int step) {
        List<Bytes> keys = draft.step(step).keys();
        if (keys.size() != 2 || !List.of("RENAME", "COPY").contains(draft.name(step))) {
            return Stream.empty();
        }
        Script everywhere = ScriptEdits.rename(draft.without(step, step + 1), Role.KEY, keys.get(1), keys.get(0));
        // Earlier steps may need the two keys apart, as when a copy is moved back.
        List<Step> onwards = ScriptEdits.splice(
                everywhere.steps(), 0, step, draft.script().steps().subList(0, step));
        return Stream.of(everywhere, everywhere.withSteps(onwards)).map(NamePasses::byFirstUse);
    }

    /** Moves every XADD but the last step to the front, which saves moving them one by one. */
    static Stream<Script> addsFirst(ScriptDraft draft) {
        return Stream.of(draft.script()
                .withSteps(IntStream.range(0, draft.size())
                        .boxed()
                        .sorted(Comparator.comparing(step -> step == draft.last() || !draft.isAdd(step)))
                        .map(draft::step)
                        .toList()));
    }

    static Stream<Script> moveEarlier(ScriptDraft draft, int step) {
        List<Step> others = draft.without(step, step + 1).steps();
        return draft.partners(step)
                .mapToObj(to -> draft.script().withSteps(ScriptEdits.splice(others, to, to, List.of(draft.step(step)))))
                .flatMap(moved -> Stream.of(byFirstUse(moved), moved));
    }

    private static Script inUsualCase(Script script) {
        return ScriptEdits.reword(script, word -> switch (word.role()) {
            case NAME, OPTION -> new Bytes(word.text().keyword());
            case SETTING -> new Bytes(SettingPasses.lowerCase(word.text()));
            default -> word.text();
        });
    }

    static Script byFirstUse(Script script) {
        Map<Role, Map<Bytes, Bytes>> names = new EnumMap<>(Role.class);
        return ScriptEdits.reword(script, word -> {
            if (!CanonicalWords.isNamed(word.role())) {
                return word.text();
            }
            Map<Bytes, Bytes> given = names.computeIfAbsent(word.role(), role -> new HashMap<>());
            Bytes next = CanonicalWords.name(word.role(), given.size());
            return given.computeIfAbsent(word.text(), name -> next);
        });
    }
}

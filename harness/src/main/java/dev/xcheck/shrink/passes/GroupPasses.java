package dev.xcheck.shrink.passes;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.KeyspaceView;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import dev.xcheck.script.syntax.CommandSpecs;
import dev.xcheck.script.syntax.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Passes that change where and when groups are created, so that other steps can go. */
final class GroupPasses {
    private static final String CREATE = "XGROUP CREATE";

    // Where the parts of that command begin.
    private static final int KEY = 2;
    private static final int NAME = 3;
    private static final int OPTIONS = 5;

    private GroupPasses() {}

    /** Drops a group's read, and starts the group where the read left it. Nothing is then left to acknowledge. */
    static Stream<Script> bypassRead(ScriptDraft draft, int step) {
        if (!draft.name(step).equals("XREADGROUP") || draft.isRefused(step) || step == draft.last()) {
            return Stream.empty();
        }
        Bytes name = CommandSpecs.words(draft.words(step), Role.GROUP).stream()
                .findFirst()
                .orElse(Bytes.EMPTY);
        KeyspaceView after = draft.stateBefore(step + 1);
        return draft.step(step).keys().stream()
                .flatMap(key -> after.stream(key).map(stream -> stream.groups().get(name)).stream())
                .map(group -> startingAt(group.position().bytes(), List.of(name), draft.without(step, step + 1)))
                .flatMap(script -> Stream.of(script, unacknowledged(draft.of(script), name)));
    }

    /** Lets this XGROUP CREATE make the stream, and drops the XADD that did, or joins it to a later XTRIM. */
    static Stream<Script> makeStream(ScriptDraft draft, int step) {
        if (!draft.name(step).equals(CREATE) || !draft.isAdd(step - 1)) {
            return Stream.empty();
        }
        ScriptDraft pinned = draft.of(withoutDollars(draft));
        ScriptDraft making = draft.of(pinned.with(step, Bytes.list(pinned.words(step), "MKSTREAM")));
        ScriptDraft shorter = draft.of(making.without(step - 1, step));
        return Stream.concat(
                Stream.of(shorter.script()),
                IntStream.range(step, shorter.size())
                        .boxed()
                        .flatMap(later -> EffectPasses.joined(draft.words(step - 1), shorter.words(later))
                                .map(words -> shorter.with(later, words))));
    }

    /** Gives a group that is created a second time a name of its own, and creates it beside the first. */
    static Stream<Script> separate(ScriptDraft draft, int step) {
        List<Bytes> words = draft.words(step);
        if (!draft.name(step).equals(CREATE) || draft.isRefused(step) || words.size() <= NAME) {
            return Stream.empty();
        }
        Bytes fresh = CanonicalWords.name(Role.GROUP, draft.size());
        ScriptDraft pinned = draft.of(withoutDollars(draft));
        List<Step> renamed = ScriptEdits.rename(pinned.without(0, step), Role.GROUP, words.get(NAME), fresh)
                .steps();
        List<Step> others =
                ScriptEdits.splice(draft.script().steps(), step, draft.size(), renamed.subList(1, renamed.size()));
        return IntStream.range(1, step)
                .filter(to -> draft.name(to - 1).equals(CREATE))
                .mapToObj(to -> draft.script().withSteps(ScriptEdits.splice(others, to, to, renamed.subList(0, 1))))
                .map(NamePasses::byFirstUse);
    }

    /** Swaps two neighbouring groups but not their options, so that MKSTREAM stays with the first. */
    static Stream<Script> swap(ScriptDraft draft, int step) {
        if (step == 0
                || IntStream.of(step - 1, step)
                        .anyMatch(i ->
                                !draft.name(i).equals(CREATE) || draft.words(i).size() < OPTIONS)) {
            return Stream.empty();
        }
        List<Bytes> first = draft.words(step - 1);
        List<Bytes> second = draft.words(step);
        ScriptDraft half =
                draft.of(draft.with(step - 1, ScriptEdits.splice(first, NAME, OPTIONS, second.subList(NAME, OPTIONS))));
        return Stream.of(NamePasses.byFirstUse(
                half.with(step, ScriptEdits.splice(second, NAME, OPTIONS, first.subList(NAME, OPTIONS)))));
    }

    /** Starts the group of a read at 0, since a forced claim that it replaces needed no particular position. */
    static Script rewound(Script script, int step) {
        return script.steps().get(step) instanceof Step.Command read
                        && read.name().equals("XREADGROUP")
                ? startingAt(Bytes.of(0), read.words(Role.GROUP), script)
                : script;
    }

    private static Script startingAt(Bytes position, List<Bytes> groups, Script script) {
        return ScriptEdits.reword(
                script, word -> isStart(word) && groups.contains(word.previous()) ? position : word.text());
    }

    /** Writes out the ID that each group's {@code $} stood for. */
    private static Script withoutDollars(ScriptDraft draft) {
        return draft.reword((step, word) -> isStart(word) && word.text().is("$")
                ? draft.stateBefore(step).stream(draft.words(step).get(KEY))
                        .map(stream -> stream.lastId().bytes())
                        .orElse(word.text())
                : word.text());
    }

    private static boolean isStart(CommandWord word) {
        return word.role() == Role.ID && word.command().equals(CREATE);
    }

    private static Script unacknowledged(ScriptDraft draft, Bytes group) {
        List<Step> steps = new ArrayList<>();
        for (int step = 0; step < draft.size(); step++) {
            List<Bytes> words = draft.words(step);
            String name = words.size() > 2 && words.get(2).equals(group) ? draft.name(step) : "";
            if (name.equals("XACKDEL")) {
                steps.add(new Step.Command(0, EffectPasses.asXdelex(words)));
            } else if (!name.equals("XACK")) {
                steps.add(draft.step(step));
            }
        }
        return draft.script().withSteps(steps);
    }
}

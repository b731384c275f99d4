package dev.xcheck.shrink.passes;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.KeyspaceView;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import dev.xcheck.script.syntax.CommandSpecs;
import dev.xcheck.script.syntax.Role;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Passes that ask the model what steps did, and get the same effect from simpler commands. */
final class EffectPasses {
    private static final int FIRST_IDS = 3;
    private static final Set<String> POLICIES = Set.of("DELREF", "ACKED");

    private EffectPasses() {}

    /** Replaces a command by a plainer one. */
    static Stream<Script> plainer(ScriptDraft draft, int step) {
        if (draft.words(step).isEmpty()) {
            return Stream.empty();
        }
        return Stream.concat(
                        EquivalentCommands.commands(draft.stateBefore(step), draft.stateBefore(step + 1)),
                        relatives(draft, step))
                .map(words -> draft.with(step, words))
                .flatMap(script -> Stream.of(script, GroupPasses.rewound(script, step)));
    }

    /** Drops an earlier step, and lets this one do what the two did. */
    static Stream<Script> fold(ScriptDraft draft, int step) {
        if (draft.words(step).isEmpty()) {
            return Stream.empty();
        }
        KeyspaceView goal = draft.stateBefore(step + 1);
        return draft.partners(step).boxed().flatMap(earlier -> {
            ScriptDraft shorter = draft.of(draft.without(earlier, earlier + 1));
            return Stream.of(
                            EquivalentCommands.commands(shorter.stateBefore(step - 1), goal),
                            joined(draft.words(earlier), draft.words(step)),
                            withoutGroup(draft.words(step)),
                            ListPasses.joined(draft, earlier, step))
                    .flatMap(Function.identity())
                    .map(words -> shorter.with(step - 1, words));
        });
    }

    /** Makes an earlier step plainer, and lets this one do what that no longer does. */
    static Stream<Script> takeOver(ScriptDraft draft, int step) {
        return draft.partners(step)
                .boxed()
                .flatMap(earlier -> inTwo(draft, earlier)
                        .flatMap(split -> ListPasses.joined(split, earlier + 1, step + 1)
                                .map(words -> split.of(split.without(earlier + 1, earlier + 2))
                                        .with(step, words))));
    }

    /** The script with a plainer command in place of this one, and after it another that does the rest. */
    private static Stream<ScriptDraft> inTwo(ScriptDraft draft, int step) {
        if (draft.words(step).isEmpty()) {
            return Stream.empty();
        }
        KeyspaceView goal = draft.stateBefore(step + 1);
        return Stream.concat(
                        EquivalentCommands.commands(draft.stateBefore(step), goal), OptionPasses.dropWords(draft, step))
                .map(words -> draft.of(draft.with(step, words)))
                .flatMap(first -> EquivalentCommands.commands(first.stateBefore(step + 1), goal)
                        .map(rest -> ScriptEdits.splice(
                                first.script().steps(), step + 1, step + 1, List.of(new Step.Command(0, rest)))))
                .map(steps -> draft.of(draft.script().withSteps(steps)));
    }

    static List<Bytes> asXdelex(List<Bytes> xackdel) {
        return Bytes.list("XDELEX", xackdel.get(1), xackdel.subList(3, xackdel.size()));
    }

    /** A reader that blocks on the same key and needs no group. */
    private static Stream<List<Bytes>> withoutGroup(List<Bytes> read) {
        return new Step.Command(0, read).mayBlock()
                ? CommandSpecs.words(read, Role.KEY).stream()
                        .map(key -> Bytes.list("XREAD", "BLOCK", 0, "STREAMS", key, "$"))
                : Stream.empty();
    }

    /** An XADD that does the work of a later XTRIM too. */
    static Stream<List<Bytes>> joined(List<Bytes> add, List<Bytes> trim) {
        return add.size() > 2
                        && add.get(0).is("XADD")
                        && trim.size() > 2
                        && trim.get(0).is("XTRIM")
                ? Stream.of(ScriptEdits.splice(add, 2, 2, trim.subList(2, trim.size())))
                : Stream.empty();
    }

    /** The nearest commands that take the same arguments, for effects that the state does not show. */
    private static Stream<List<Bytes>> relatives(ScriptDraft draft, int step) {
        List<Bytes> words = draft.words(step);
        if (draft.isRefused(step) || words.size() < 4) {
            return Stream.empty();
        }
        Bytes key = words.get(1);
        List<Bytes> rest = words.subList(4, words.size());
        Stream<List<Bytes>> nearest = switch (draft.name(step)) {
            case "XREVRANGE" -> Stream.of(Bytes.list("XRANGE", key, words.get(3), words.get(2), rest));
            case "XACKDEL" -> Stream.of(asXdelex(words));
            case "XADD" ->
                CommandWord.all(draft.step(step)).stream()
                        .filter(CommandWord::isNewId)
                        .map(id -> Bytes.list("XTRIM", words.subList(1, id.index())));
            default -> Stream.empty();
        };
        Stream<List<Bytes>> samePolicy = CommandSpecs.words(words, Role.OPTION).stream()
                .filter(option -> POLICIES.contains(option.keyword()))
                .flatMap(policy -> Stream.concat(
                        Stream.of(Bytes.list("XTRIM", key, "MAXLEN", 0, policy)),
                        LongStream.rangeClosed(1, FIRST_IDS)
                                .mapToObj(CanonicalWords::id)
                                .map(id -> Bytes.list("XDELEX", key, policy, "IDS", 1, id))));
        return Stream.concat(nearest, samePolicy);
    }
}

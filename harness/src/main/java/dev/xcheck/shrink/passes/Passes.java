package dev.xcheck.shrink.passes;

import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import dev.xcheck.script.StepText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Every pass, in the order in which it pays to try them. */
public final class Passes {
    /** Up to here a pass may replay the script for each step. */
    static final int MEDIUM = 300;

    /** Up to here a pass may try every pair of steps. */
    private static final int SHORT = 16;

    /** With more keys than this, a script's parts are most likely independent. */
    private static final int FEW_KEYS = 8;

    private static final int LONGEST_RUN = 1 << 20;

    public static final List<List<Pass>> STAGES = List.of(
            coarse(),
            List.of(
                    Pass.whole(NamePasses::tidy),
                    Pass.whole(IdPasses::renumber),
                    Pass.whole(IdPasses::withoutMaximum),
                    Pass.whole(ValuePasses::plainEntries),
                    Pass.whole(OptionPasses::automaticIids),
                    Pass.whole(SettingPasses::clients),
                    Pass.whole(SettingPasses::smallNodes),
                    medium(Pass.whole(NamePasses::addsFirst)),
                    medium(DropPasses::transaction),
                    medium(SettingPasses::unscripted),
                    medium(SettingPasses::configStep),
                    medium(GroupPasses::bypassRead),
                    medium(SettingPasses::serverStep),
                    medium(NamePasses::bypassMove),
                    medium(CountPasses::lowerDefault),
                    medium(CountPasses::dropAdds),
                    medium(CountPasses::dropFullNodes),
                    medium(Pass.rewriting(OptionPasses::dropWords))),
            List.of(
                    medium(EffectPasses::plainer),
                    medium(Pass.rewriting(OptionPasses::plainer)),
                    medium(NamePasses::merge),
                    medium(Pass.rewriting(IdPasses::plainer)),
                    medium(ValuePasses::equalNumbers),
                    medium(Pass.rewriting(ValuePasses::plainer)),
                    Pass.whole(SettingPasses::lower)),
            List.of(
                    brief(Pass.whole(IdPasses::merge)),
                    brief(DropPasses::makingUpWithOption),
                    brief(GroupPasses::makeStream),
                    brief(GroupPasses::separate),
                    brief(GroupPasses::swap),
                    brief(CountPasses::dropAndRepoint),
                    brief(CountPasses::dropAndRaise),
                    brief(EffectPasses::fold),
                    brief(EffectPasses::takeOver),
                    brief(DropPasses::pairs),
                    brief(NamePasses::moveEarlier)));

    private Passes() {}

    /** All candidates for one script, lazily. Each is simpler than it under {@link ScriptOrder}. */
    public static Stream<Script> candidates(Script script, Profile profile) {
        ScriptDraft draft = new ScriptDraft(script, profile);
        // One level of flatMap: an iterator then holds no more than one step's candidates at a time.
        List<Pass> passes = STAGES.stream().flatMap(List::stream).toList();
        int size = draft.size();
        return IntStream.range(0, passes.size() * size)
                .boxed()
                .flatMap(i -> admissible(passes.get(i / size), draft, draft.last() - i % size))
                .distinct();
    }

    /** Candidates for a long script that cost far less to run than it does. */
    public static Stream<Script> endings(Script script, Profile profile) {
        return DropPasses.toEnd(new ScriptDraft(script, profile));
    }

    /** The steps that concern these keys, if the script has so many more that it would take long to find out. */
    public static Stream<Script> about(Set<Bytes> wanted, Script script, Profile profile) {
        Set<Bytes> keys = script.keys();
        return keys.size() > FEW_KEYS + wanted.size() && !Collections.disjoint(keys, wanted)
                ? Stream.of(DropPasses.keeping(new ScriptDraft(script, profile), wanted))
                : Stream.empty();
    }

    public static Stream<Script> admissible(Pass pass, ScriptDraft draft, int step) {
        return pass.at(draft, step)
                .filter(candidate -> !candidate.steps().isEmpty() && draft.isSimplifiedBy(candidate))
                .filter(candidate -> candidate.steps().stream().allMatch(s -> draft.has(s) || isWritable(s)))
                .filter(candidate -> draft.size() > MEDIUM
                        || !draft.isSteady()
                        || draft.of(candidate).isSteady());
    }

    private static boolean isWritable(Step step) {
        try {
            return StepText.parse(StepText.format(step)).equals(step);
        } catch (IllegalArgumentException refused) {
            return false;
        }
    }

    private static List<Pass> coarse() {
        List<Pass> passes = new ArrayList<>(List.of(
                Pass.whole(DropPasses::toEnd).beyond(MEDIUM),
                Pass.whole(SettingPasses::drop),
                Pass.whole(DropPasses::otherKeys),
                Pass.whole(DropPasses::otherDatabases),
                Pass.whole(WaitPasses::joined),
                WaitPasses::shorter,
                Pass.whole(DropPasses::idleSteps),
                Pass.whole(IdPasses::explicit)));
        for (int length = LONGEST_RUN; length > 1; length /= 2) {
            passes.add(DropPasses.runs(length));
        }
        passes.add(DropPasses::single);
        passes.add(RepeatPasses::fewer);
        return List.copyOf(passes);
    }

    private static Pass medium(Pass pass) {
        return pass.upTo(MEDIUM);
    }

    private static Pass brief(Pass pass) {
        return pass.upTo(SHORT);
    }
}

package dev.xcheck.generate;

import dev.xcheck.generate.builder.Plan;
import dev.xcheck.generate.builder.Rng;
import dev.xcheck.model.call.Lua;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Capability;
import dev.xcheck.script.Script;
import dev.xcheck.script.Simulation;
import dev.xcheck.script.Step;
import java.util.List;
import java.util.stream.IntStream;

/** Has some of a script's commands run inside Lua, which changes their replies and never what they do. */
final class ScriptedSteps {
    private static final int PERCENT_OF_STEPS = 60;
    private static final int PERCENT_OF_READS_WITH_BLOCK = 30;

    /** Lua's unpack takes only some thousands of values. */
    private static final int MOST_WORDS = 1_000;

    /** What becomes of a larger number in Lua depends on the processor. */
    private static final long LARGEST_NUMBER = 1L << 62;

    private ScriptedSteps() {}

    static Script in(Script script, Plan plan, Rng rng) {
        Profile profile = plan.profile();
        Lua lua = plan.can(Capability.FUNCTIONS) ? rng.pick(List.of(Lua.values())) : Lua.EVAL;
        Simulation played = Simulation.of(script, profile);
        return script.withSteps(IntStream.range(0, script.steps().size())
                .mapToObj(index -> script.steps().get(index) instanceof Step.Command command
                                && command.canRunInside(lua)
                                && profile.knows(command.name())
                                && !command.mayBlock()
                                && command.words().size() < MOST_WORDS
                                && played.result(index)
                                        .filter(ScriptedSteps::fitsLua)
                                        .isPresent()
                                && rng.percent(PERCENT_OF_STEPS)
                        ? withBlock(command, profile, rng).inside(lua)
                        : script.steps().get(index))
                .toList());
    }

    private static boolean fitsLua(Reply reply) {
        return reply instanceof Reply.Int number
                ? number.value() > -LARGEST_NUMBER && number.value() < LARGEST_NUMBER
                : reply.items().stream().allMatch(ScriptedSteps::fitsLua);
    }

    /** A server that refuses BLOCK in a script would skip the read, so there only XREAD gets it. */
    private static Step.Command withBlock(Step.Command command, Profile profile, Rng rng) {
        boolean harmless = command.name().equals("XREAD")
                || (command.name().equals("XREADGROUP") && !profile.has(Quirk.SCRIPTS_REFUSE_BLOCK));
        List<Bytes> words = command.words();
        return harmless && rng.percent(PERCENT_OF_READS_WITH_BLOCK)
                ? command.withWords(Bytes.list(words.get(0), "BLOCK", 0, words.subList(1, words.size())))
                : command;
    }
}

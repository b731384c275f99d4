package dev.xcheck.generate.scenarios;

import static dev.xcheck.generate.scenarios.SampleCommands.KEY;
import static dev.xcheck.generate.scenarios.SampleCommands.SET_UP;
import static java.util.stream.Collectors.toCollection;

import dev.xcheck.generate.builder.ClientMode;
import dev.xcheck.generate.builder.CommandMutator;
import dev.xcheck.generate.builder.Plan;
import dev.xcheck.generate.builder.Rng;
import dev.xcheck.generate.builder.ScriptBuilder;
import dev.xcheck.generate.commands.ExpiryCommands;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.Script;
import dev.xcheck.script.syntax.CommandFlag;
import dev.xcheck.script.syntax.CommandSpecs;
import dev.xcheck.script.syntax.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Goes through the command table, and has each command that takes a key be the first to meet one that has expired. */
public final class ExpiredKeyScenario {
    private static final Bytes LIVE_KEY = Bytes.of("t");

    private ExpiredKeyScenario() {}

    public static Script script(Plan plan, Rng rng, Script blank) {
        ScriptBuilder builder = new ScriptBuilder(plan, rng, ClientMode.PLAIN, blank);
        builder.selectKey(KEY);
        List<List<Bytes>> commands = CommandSpecs.names().stream()
                .filter(plan::allows)
                .map(CommandSpecs::of)
                .filter(spec -> !spec.is(CommandFlag.OF_DATABASES))
                .flatMap(spec -> SampleCommands.leastOptions(spec, plan.profile())
                        .map(options -> SampleCommands.form(spec, options)))
                .flatMap(ExpiredKeyScenario::inEachPlace)
                .filter(words -> CommandMutator.isStep(words) && dependsOnKey(words, plan.profile()))
                .collect(toCollection(ArrayList::new));
        rng.shuffle(commands);
        for (List<Bytes> words : commands) {
            setUpLiveKey(words).forEach(builder::send);
            SET_UP.forEach(builder::send);
            ExpiryCommands.lapse(builder);
            builder.send(words);
        }
        return builder.script();
    }

    /** The command with the expired key in one of its places for a key, and a live one in the others. */
    private static Stream<List<Bytes>> inEachPlace(List<Bytes> words) {
        List<Role> roles = CommandSpecs.roles(words);
        return IntStream.range(0, words.size())
                .filter(at -> roles.get(at) == Role.KEY)
                .mapToObj(at -> {
                    List<Bytes> changed = new ArrayList<>(CommandSpecs.mapKeys(words, key -> LIVE_KEY));
                    changed.set(at, KEY);
                    return changed;
                });
    }

    private static List<List<Bytes>> setUpLiveKey(List<Bytes> words) {
        return words.contains(LIVE_KEY) ? List.of(Bytes.list("XADD", LIVE_KEY, "1-*", "f", "v")) : List.of();
    }

    /** Whether its reply would show that it has taken the expired key for a live one. */
    private static boolean dependsOnKey(List<Bytes> words, Profile profile) {
        List<List<Bytes>> other = setUpLiveKey(words);
        List<List<Bytes>> both = Stream.concat(other.stream(), SET_UP.stream()).toList();
        return !SampleCommands.replyAfter(both, words, profile)
                .equals(SampleCommands.replyAfter(other, words, profile));
    }
}

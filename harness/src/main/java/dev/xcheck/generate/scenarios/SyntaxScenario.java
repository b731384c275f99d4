package dev.xcheck.generate.scenarios;

import static dev.xcheck.generate.scenarios.SampleCommands.GROUP;
import static dev.xcheck.generate.scenarios.SampleCommands.KEY;
import static dev.xcheck.generate.scenarios.SampleCommands.form;
import static java.util.function.Predicate.not;

import dev.xcheck.generate.builder.ClientMode;
import dev.xcheck.generate.builder.CommandMutator;
import dev.xcheck.generate.builder.Plan;
import dev.xcheck.generate.builder.Rng;
import dev.xcheck.generate.builder.ScriptBuilder;
import dev.xcheck.generate.commands.MultiExecCommands;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Script;
import dev.xcheck.script.syntax.CommandFlag;
import dev.xcheck.script.syntax.CommandSpec;
import dev.xcheck.script.syntax.CommandSpecs;
import dev.xcheck.script.syntax.Role;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Goes through the command table, and sends every command on a stream or its deadline with each of its options: whole,
 * on each wrong kind of key, cut short after each word, without each word, with a word that is none in place of each
 * number and ID, and before each option, itself included. Each command also runs once under a WATCH of its key.
 */
public final class SyntaxScenario {
    /** The table is spread over so many scripts. */
    public static final int PARTS = 3;

    private static final Bytes STRING_KEY = Bytes.of("text");
    private static final Bytes NONSENSE = Bytes.of("x");

    private SyntaxScenario() {}

    public static Script script(Plan plan, Rng rng, Script blank, int part) {
        ScriptBuilder builder = new ScriptBuilder(plan, rng, ClientMode.PLAIN, blank);
        builder.send("SET", STRING_KEY, "v");
        List<String> names = CommandSpecs.names().stream()
                .filter(name -> name.startsWith("X")
                        || (CommandSpecs.of(name).is(CommandFlag.SETS_DEADLINE) && !plan.portable()))
                .filter(plan::allows)
                .toList();
        for (int i = part % PARTS; i < names.size(); i += PARTS) {
            CommandSpec spec = CommandSpecs.of(names.get(i));
            List<String> options =
                    spec.options().stream().filter(plan.profile()::knows).toList();
            List<String> required = SampleCommands.leastOptions(spec, plan.profile())
                    .filter(chosen ->
                            !(SampleCommands.replyAfter(SampleCommands.SET_UP, form(spec, chosen), plan.profile())
                                    instanceof Reply.Failure))
                    .findFirst()
                    .orElse(List.of());
            List<List<Bytes>> commands = new ArrayList<>(commands(spec, options, required));
            rng.shuffle(commands);
            for (List<Bytes> words : commands) {
                prepare(builder);
                builder.send(words);
            }
            prepare(builder);
            MultiExecCommands.watched(builder, watching -> watching.send(form(spec, required)));
        }
        return builder.script();
    }

    private static void prepare(ScriptBuilder builder) {
        builder.selectKey(KEY);
        builder.selectGroup(GROUP);
        if (builder.pending().isEmpty() || builder.stream().length() == 0) {
            SampleCommands.SET_UP.forEach(builder::send);
        }
    }

    private static List<List<Bytes>> commands(CommandSpec spec, List<String> options, List<String> required) {
        List<Bytes> plainest = form(spec, required);
        Set<List<Bytes>> commands = new LinkedHashSet<>(List.of(form(spec, List.of())));
        commands.addAll(onWrongKeys(plainest));
        commands.addAll(damaged(plainest, 1, plainest.size()));
        for (String option : options) {
            List<Bytes> words = form(
                    spec,
                    options.stream()
                            .filter(one -> one.equals(option) || required.contains(one))
                            .toList());
            int at = words.indexOf(Bytes.of(option));
            commands.addAll(damaged(words, at, Math.min(words.size(), at + 1 + spec.arguments(option))));
            commands.add(Bytes.list(plainest, option));
            commands.add(form(spec, List.of(option)));
            commands.add(words);
            options.forEach(next -> commands.add(form(spec, pair(option, next, required))));
        }
        commands.add(plainest);
        return commands.stream().filter(CommandMutator::isStep).toList();
    }

    private static List<String> pair(String first, String second, List<String> required) {
        List<String> pair = List.of(first, second);
        return Stream.concat(pair.stream(), required.stream().filter(not(pair::contains)))
                .toList();
    }

    private static List<List<Bytes>> onWrongKeys(List<Bytes> words) {
        return List.of(
                CommandSpecs.mapKeys(words, key -> STRING_KEY),
                CommandSpecs.mapKeys(words, key -> NONSENSE),
                words.stream().map(word -> word.equals(GROUP) ? NONSENSE : word).toList());
    }

    private static List<List<Bytes>> damaged(List<Bytes> words, int from, int to) {
        List<Role> roles = CommandSpecs.roles(words);
        List<List<Bytes>> commands = new ArrayList<>();
        for (int at = from; at < to; at++) {
            List<Bytes> before = words.subList(0, at);
            List<Bytes> after = words.subList(at + 1, words.size());
            commands.add(Bytes.list(before, words.get(at)));
            commands.add(Bytes.list(before, after));
            if (Set.of(Role.ID, Role.NUMBER, Role.ID_COUNT).contains(roles.get(at))) {
                commands.add(Bytes.list(before, NONSENSE, after));
            }
        }
        return commands;
    }
}

package dev.xcheck.generate.scenarios;

import dev.xcheck.generate.builder.ClientMode;
import dev.xcheck.generate.builder.CommandMutator;
import dev.xcheck.generate.builder.Plan;
import dev.xcheck.generate.builder.Rng;
import dev.xcheck.generate.builder.ScriptBuilder;
import dev.xcheck.generate.builder.TimeArguments;
import dev.xcheck.generate.commands.MultiExecCommands;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.ModelRunner;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import dev.xcheck.script.syntax.CommandSpec;
import dev.xcheck.script.syntax.CommandSpecs;
import dev.xcheck.script.syntax.CommandSyntax;
import dev.xcheck.script.syntax.Role;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Goes through the command table, and sends every stream command with each of its options: whole, on each wrong kind of
 * key, cut short after each word, without each word, and with a word that is none in place of each number and ID. Each command also runs once under a WATCH of its key.
 */
public final class SyntaxScenario {
    /** The table is spread over so many scripts. */
    public static final int PARTS = 3;

    private static final Bytes KEY = Bytes.of("s");
    private static final Bytes GROUP = Bytes.of("g");
    private static final Bytes STRING_KEY = Bytes.of("text");
    private static final Bytes NONSENSE = Bytes.of("x");

    private SyntaxScenario() {}

    public static Script script(Plan plan, Rng rng, Script blank, int part) {
        ScriptBuilder builder = new ScriptBuilder(plan, rng, ClientMode.PLAIN, blank);
        builder.send("SET", STRING_KEY, "v");
        List<String> names = CommandSpecs.names().stream()
                .filter(name -> name.startsWith("X") && plan.allows(name))
                .toList();
        for (int i = part % PARTS; i < names.size(); i += PARTS) {

            CommandSpec spec = CommandSpecs.of(names.get(i));
            List<String> options =
                    spec.options().stream().filter(plan.profile()::knows).toList();
            List<String> required = subsets(options, spec.requiredKeywords())
                    .filter(chosen -> isAccepted(form(spec, chosen), plan.profile(), blank))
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
            setUp().forEach(builder::send);
        }
    }

    private static List<List<Bytes>> setUp() {
        return List.of(
                Bytes.list("DEL", KEY),
                Bytes.list("XADD", KEY, "1-0", "f", "v"),
                Bytes.list("XGROUP", "CREATE", KEY, GROUP, 0),
                Bytes.list("XREADGROUP", "GROUP", GROUP, "c", "STREAMS", KEY, ">"));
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
        }
        commands.add(plainest);
        return commands.stream().filter(CommandMutator::isStep).toList();
    }

    private static Stream<List<String>> subsets(List<String> items, int size) {
        return size == 0
                ? Stream.of(List.of())
                : IntStream.range(0, items.size())
                        .boxed()
                        .flatMap(first -> subsets(items.subList(first + 1, items.size()), size - 1)
                                .map(rest -> Stream.concat(Stream.of(items.get(first)), rest.stream())
                                        .toList()));
    }

    private static boolean isAccepted(List<Bytes> words, Profile profile, Script blank) {
        ModelRunner runner = new ModelRunner(blank, profile);
        setUp().forEach(command -> runner.play(new Step.Command(0, command), () -> 0));
        return runner.play(new Step.Command(0, words), () -> 0)
                .reply()
                .filter(Reply.Failure.class::isInstance)
                .isEmpty();
    }

    /** The command with these options, and a plain word for each argument. */
    private static List<Bytes> form(CommandSpec spec, List<String> options) {
        CommandSyntax syntax = spec.syntax();
        List<Object> words = new ArrayList<>(List.of(syntax.name().split(" ", -1)));
        words.add(samples(syntax.head()));
        boolean listsIds = syntax.tail().isEmpty() && !syntax.options().containsKey("IDS");
        words.add(listsIds ? samples(syntax.repeated()) : List.of());
        for (String option : options) {
            words.add(List.of(
                    option,
                    samples(
                            option.equals("STREAMS")
                                    ? List.of(Role.KEY, Role.ID)
                                    : syntax.options().getOrDefault(option, List.of()))));
        }
        if (!syntax.tail().isEmpty()) {
            words.add(syntax.repeated().contains(Role.FIELD) ? List.of("1-*", "f", "v") : samples(syntax.tail()));
        }
        return Bytes.list(words);
    }

    private static List<Object> samples(List<Role> roles) {
        return roles.stream()
                .<Object>map(role -> switch (role) {
                    case KEY -> KEY;
                    case GROUP -> GROUP;
                    case ID -> "1-0";
                    case ID_COUNT -> List.of(1, "1-0");
                    // No record reaches this idle time by waiting, and as a count it limits nothing.
                    case NUMBER -> TimeArguments.FUTURE;
                    default -> "c";
                })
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

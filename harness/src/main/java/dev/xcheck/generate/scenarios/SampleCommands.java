package dev.xcheck.generate.scenarios;

import dev.xcheck.generate.builder.TimeArguments;
import dev.xcheck.model.Model;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.syntax.CommandSpec;
import dev.xcheck.script.syntax.CommandSyntax;
import dev.xcheck.script.syntax.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes commands from their rows in the command table, for one small stream with a group and a pending record. */
final class SampleCommands {
    static final Bytes KEY = Bytes.of("s");
    static final Bytes GROUP = Bytes.of("g");

    /** Every sample names the entry 1-0, which has one before it and one after. */
    static final List<List<Bytes>> SET_UP = List.of(
            Bytes.list("DEL", KEY),
            Bytes.list("XADD", KEY, "0-1", "f", "v"),
            Bytes.list("XADD", KEY, "1-0", "f", "v"),
            Bytes.list("XGROUP", "CREATE", KEY, GROUP, 0),
            Bytes.list("XREADGROUP", "GROUP", GROUP, "c", "STREAMS", KEY, ">"),
            Bytes.list("XADD", KEY, "1-1", "f", "v"));

    private SampleCommands() {}

    /** Each choice of as many options as the command requires. A server refuses most of them. */
    static Stream<List<String>> leastOptions(CommandSpec spec, Profile profile) {
        return subsets(spec.options().stream().filter(profile::knows).toList(), spec.requiredKeywords());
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

    static Reply replyAfter(List<List<Bytes>> earlier, List<Bytes> words, Profile profile) {
        Model model = new Model(profile, Protocol.RESP2);
        earlier.forEach(command -> model.apply(0, command, () -> 0));
        return model.apply(0, words, () -> 0).reply().orElseThrow();
    }

    /** The command with these options, and a plain word for each argument. */
    static List<Bytes> form(CommandSpec spec, List<String> options) {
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
}

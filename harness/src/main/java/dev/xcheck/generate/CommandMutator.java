package dev.xcheck.generate;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.StreamId;
import dev.xcheck.script.CommandSpecs;
import dev.xcheck.script.Role;
import dev.xcheck.script.Step;
import dev.xcheck.script.StepText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Turns a good command into one that is probably bad, by means that know nothing of any particular command. */
final class CommandMutator {
    private static final List<Bytes> BAD_IDS = Bytes.list(
            "",
            "-",
            "+",
            "$",
            ">",
            "*",
            "(",
            "0",
            "0-0",
            "0-*",
            "1-",
            "-1",
            "1-1-1",
            "1-x",
            "1 ",
            "*-1",
            "1-*",
            "(1-0",
            "(-",
            "(+",
            "(0-0",
            "18446744073709551616",
            "1-18446744073709551616",
            StreamId.MAX.toString(),
            "(" + StreamId.MAX);

    private static final List<Bytes> BAD_NUMBERS = Bytes.list(
            "", "x", "-1", "0", "01", "+1", "-0", "1.0", " 1", "1\0", "9223372036854775808", "-9223372036854775809");

    private static final List<Bytes> STRAY_WORDS = Bytes.list("x", "", "~", "=", "1", "1-0", "a\r\nb", "x".repeat(200));

    private static final int VARIATIONS = 6;

    /** Or a long list of IDs would take up the whole script. */
    private static final int MOST_EDGES = 64;

    private CommandMutator() {}

    /** The mangled words; or the good ones, should the result be no step that a script can hold. */
    static List<Bytes> mutate(ScriptBuilder builder, List<Bytes> good) {
        List<Bytes> words = new ArrayList<>(good);
        // Two faults at once show which of them a server reports first.
        for (int faults = builder.rng().percent(25) ? 2 : 1; faults > 0; faults--) {
            if (words.size() == 1) {
                words.add(builder.rng().pick(STRAY_WORDS));
            } else {
                damage(builder, words);
            }
        }
        return isStep(words) ? words : good;
    }

    /** Sends one good command of any kind, then bad ones made from it, then one with each option added or left out. */
    static void variations(ScriptBuilder builder) {
        anyGoodCommand(builder).ifPresent(good -> {
            for (int left = VARIATIONS; left > 0; left--) {
                builder.send(mutate(builder, good.words()));
            }
            for (String keyword : CommandSpecs.options(good.name())) {
                List<Bytes> words = new ArrayList<>(good.words());
                words.addAll(
                        beforeOption(builder.rng(), words),
                        option(builder.rng(), Bytes.of(keyword), CommandSpecs.arguments(good.name(), keyword)));
                if (builder.plan().profile().knows(keyword) && isStep(words)) {
                    builder.send(words);
                }
                withoutOption(good, keyword).filter(CommandMutator::isStep).ifPresent(builder::send);
            }
        });
    }

    /** Sends one good command of any kind, and then the same with an edge in place of one word after another. */
    static void edges(ScriptBuilder builder) {
        anyGoodCommand(builder).ifPresent(good -> {
            List<List<Bytes>> commands = new ArrayList<>();
            for (int at = 0; at < good.words().size(); at++) {
                for (Bytes edge : edgesFor(good.roles().get(at), builder.rng())) {
                    List<Bytes> words = new ArrayList<>(good.words());
                    words.set(at, edge);
                    commands.add(words);
                }
            }
            // In a fixed order, one edge would always leave nothing for a later one to trim or read.
            builder.rng().shuffle(commands);
            commands.stream().limit(MOST_EDGES).forEach(builder::send);
        });
    }

    /** Sends any command's name with the key for every argument, and mostly too few of those. */
    static void skeleton(ScriptBuilder builder) {
        Rng rng = builder.rng();
        String command = rng.any(CommandSpecs.commands()).orElseThrow();
        // Without an argument, MULTI would open a transaction that nothing closes.
        int arguments = rng.percent(40) && !command.equals("MULTI") ? 0 : rng.between(1, 6);
        List<Bytes> words =
                CommandBuilder.words(List.of(command.split(" ", -1)), Collections.nCopies(arguments, builder.key()));
        if (isStep(words)) {
            builder.send(words);
        }
    }

    static Bytes badId(Rng rng) {
        return rng.pick(BAD_IDS);
    }

    private static Optional<Step.Command> anyGoodCommand(ScriptBuilder builder) {
        Action.anyNestingAlike(builder.rng()).performHere(builder);
        return builder.lastCommand().filter(good -> good.name().startsWith("X"));
    }

    private static List<Bytes> edgesFor(Role role, Rng rng) {
        return switch (role) {
            case NUMBER, ID_COUNT ->
                NumberArguments.EDGES.stream().distinct().map(Bytes::of).toList();
            case ID -> rng.several(VARIATIONS, () -> badId(rng));
            case GROUP, CONSUMER, PRODUCER, IID -> List.of(Bytes.EMPTY);
            default -> List.of();
        };
    }

    /** Empty if the command does not have it. */
    private static Optional<List<Bytes>> withoutOption(Step.Command command, String keyword) {
        List<Bytes> words = new ArrayList<>(command.words());
        int arguments = CommandSpecs.arguments(command.name(), keyword);
        for (int at = 0; at + arguments < words.size(); at++) {
            if (command.roles().get(at) == Role.OPTION && words.get(at).is(keyword)) {
                // A threshold can follow a ~ or an =.
                int signs = arguments > 0 && command.roles().get(at + 1) == Role.OPTION ? 1 : 0;
                words.subList(at, at + 1 + signs + arguments).clear();
                return Optional.of(words);
            }
        }
        return Optional.empty();
    }

    private static void damage(ScriptBuilder builder, List<Bytes> words) {
        Rng rng = builder.rng();
        int at = rng.between(1, words.size() - 1);
        switch (rng.below(15)) {
            case 0 -> words.remove(at);
            case 1 -> words.subList(at, words.size()).clear();
            case 2 -> words.remove(words.size() - 1);
            case 3 -> words.addAll(at, List.copyOf(words.subList(at, Math.min(words.size(), at + rng.between(1, 2)))));
            case 4 -> Collections.swap(words, at, rng.between(1, words.size() - 1));
            case 5 -> words.add(rng.percent(50) ? rng.pick(STRAY_WORDS) : keyword(builder, words));
            case 6, 7, 8 ->
                words.addAll(rng.percent(70) ? beforeOption(rng, words) : at + 1, option(rng, keyword(builder, words)));
            case 9 -> {
                int from = beforeOption(rng, words);
                words.subList(from, Math.min(words.size(), from + rng.between(2, 3)))
                        .clear();
            }
            default -> replace(builder, words, at);
        }
    }

    /** Prefers an ID or a number, which have the most ways to be wrong. */
    private static void replace(ScriptBuilder builder, List<Bytes> words, int from) {
        Rng rng = builder.rng();
        List<Role> roles = CommandSpecs.roles(words);
        int at = from;
        for (int tries = 0;
                tries < 2 && !EnumSet.of(Role.ID, Role.NUMBER, Role.ID_COUNT).contains(roles.get(at));
                tries++) {
            at = rng.between(1, words.size() - 1);
        }
        words.set(
                at,
                switch (roles.get(at)) {
                    case ID -> badId(rng);
                    case NUMBER, ID_COUNT -> number(rng, words.get(at));
                    case KEY -> builder.anyKey();
                    case OPTION -> rng.percent(60) ? keyword(builder, words) : rng.pick(STRAY_WORDS);
                    default -> rng.pick(STRAY_WORDS);
                });
    }

    private static Bytes number(Rng rng, Bytes good) {
        return switch (rng.below(4)) {
            case 0 -> Bytes.of(rng.pick(NumberArguments.EDGES));
            case 1 -> Bytes.of(good.integer().orElse(0) + (rng.percent(50) ? 1 : -1));
            default -> rng.pick(BAD_NUMBERS);
        };
    }

    private static List<Bytes> option(Rng rng, Bytes keyword) {
        return option(rng, keyword, rng.pick(List.of(0, 0, 1, 1, 1, 2)));
    }

    private static List<Bytes> option(Rng rng, Bytes keyword, int arguments) {
        // A small number will do for a count, an ID or a name.
        return CommandBuilder.words(keyword, rng.several(arguments, () -> rng.below(3)));
    }

    /** Where an option could stand: at a keyword, between a key and its ID, or at the end. */
    private static int beforeOption(Rng rng, List<Bytes> words) {
        List<Role> roles = CommandSpecs.roles(words);
        return rng.pick(IntStream.rangeClosed(1, words.size())
                .filter(at -> at == words.size()
                        || roles.get(at) == Role.OPTION
                        || (roles.get(at) == Role.ID && roles.get(at - 1) == Role.KEY))
                .boxed()
                .toList());
    }

    /** One of the command's own keywords, or now and then another command's. */
    private static Bytes keyword(ScriptBuilder builder, List<Bytes> words) {
        Rng rng = builder.rng();
        String command = rng.percent(85)
                ? new Step.Command(0, words).name()
                : rng.any(CommandSpecs.commands()).orElseThrow();
        return rng.any(CommandSpecs.options(command))
                .filter(builder.plan().profile()::knows)
                .map(Bytes::of)
                .orElseGet(() -> rng.pick(STRAY_WORDS));
    }

    /** A subcommand with a NUL in it has no one right reply: a server knows it only sometimes. */
    private static boolean isStep(List<Bytes> words) {
        if (words.size() > 1
                && !CommandSpecs.commands().contains(words.get(0).keyword())
                && words.get(1).chars().contains("\0")) {
            return false;
        }
        try {
            return StepText.parse(words) instanceof Step.Command;
        } catch (IllegalArgumentException refused) {
            return false;
        }
    }
}

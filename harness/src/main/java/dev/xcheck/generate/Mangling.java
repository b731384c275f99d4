package dev.xcheck.generate;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.StreamId;
import dev.xcheck.script.Role;
import dev.xcheck.script.Step;
import dev.xcheck.script.StepText;
import dev.xcheck.script.Syntax;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Turns a good command into one that is probably bad, by means that know nothing of any particular command. */
final class Mangling {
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

    private static final List<Bytes> STRANGERS = Bytes.list("x", "", "~", "=", "1", "1-0", "a\r\nb", "x".repeat(200));

    private static final int VARIATIONS = 6;

    /** Or a long list of IDs would take up the whole script. */
    private static final int MOST_EDGES = 64;

    private Mangling() {}

    /** The mangled words; or the good ones, should the result be no step that a script can hold. */
    static List<Bytes> mangle(Scene scene, List<Bytes> good) {
        List<Bytes> words = new ArrayList<>(good);
        // Two faults at once show which of them a server reports first.
        for (int faults = scene.dice().percent(25) ? 2 : 1; faults > 0; faults--) {
            if (words.size() == 1) {
                words.add(scene.dice().pick(STRANGERS));
            } else {
                damage(scene, words);
            }
        }
        return isStep(words) ? words : good;
    }

    /** Sends one good command of any kind, then bad ones made from it, then one with each option added or left out. */
    static void variations(Scene scene) {
        anyGoodCommand(scene).ifPresent(good -> {
            for (int left = VARIATIONS; left > 0; left--) {
                scene.send(mangle(scene, good.words()));
            }
            for (String keyword : Syntax.options(good.name())) {
                List<Bytes> words = new ArrayList<>(good.words());
                words.addAll(
                        beforeOption(scene.dice(), words),
                        option(scene.dice(), Bytes.of(keyword), Syntax.arguments(good.name(), keyword)));
                if (scene.plan().profile().knows(keyword) && isStep(words)) {
                    scene.send(words);
                }
                withoutOption(good, keyword).filter(Mangling::isStep).ifPresent(scene::send);
            }
        });
    }

    /** Sends one good command of any kind, and then the same with an edge in place of one word after another. */
    static void edges(Scene scene) {
        anyGoodCommand(scene).ifPresent(good -> {
            List<List<Bytes>> commands = new ArrayList<>();
            for (int at = 0; at < good.words().size(); at++) {
                for (Bytes edge : edgesFor(good.roles().get(at), scene.dice())) {
                    List<Bytes> words = new ArrayList<>(good.words());
                    words.set(at, edge);
                    commands.add(words);
                }
            }
            // In a fixed order, one edge would always leave nothing for a later one to trim or read.
            scene.dice().shuffle(commands);
            commands.stream().limit(MOST_EDGES).forEach(scene::send);
        });
    }

    /** Sends any command's name with the key for every argument, and mostly too few of those. */
    static void skeleton(Scene scene) {
        Dice dice = scene.dice();
        String command = dice.any(Syntax.commands()).orElseThrow();
        // Without an argument, MULTI would open a transaction that nothing closes.
        int arguments = dice.percent(40) && !command.equals("MULTI") ? 0 : dice.between(1, 6);
        List<Bytes> words = Line.words(List.of(command.split(" ", -1)), Collections.nCopies(arguments, scene.key()));
        if (isStep(words)) {
            scene.send(words);
        }
    }

    static Bytes badId(Dice dice) {
        return dice.pick(BAD_IDS);
    }

    private static Optional<Step.Command> anyGoodCommand(Scene scene) {
        Action.anyNestingAlike(scene.dice()).performHere(scene);
        return scene.lastCommand().filter(good -> good.name().startsWith("X"));
    }

    private static List<Bytes> edgesFor(Role role, Dice dice) {
        return switch (role) {
            case NUMBER, ID_COUNT ->
                Numbers.EDGES.stream().distinct().map(Bytes::of).toList();
            case ID -> dice.several(VARIATIONS, () -> badId(dice));
            case GROUP, CONSUMER, PRODUCER, IID -> List.of(Bytes.EMPTY);
            default -> List.of();
        };
    }

    /** Empty if the command does not have it. */
    private static Optional<List<Bytes>> withoutOption(Step.Command command, String keyword) {
        List<Bytes> words = new ArrayList<>(command.words());
        int arguments = Syntax.arguments(command.name(), keyword);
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

    private static void damage(Scene scene, List<Bytes> words) {
        Dice dice = scene.dice();
        int at = dice.between(1, words.size() - 1);
        switch (dice.below(15)) {
            case 0 -> words.remove(at);
            case 1 -> words.subList(at, words.size()).clear();
            case 2 -> words.remove(words.size() - 1);
            case 3 -> words.addAll(at, List.copyOf(words.subList(at, Math.min(words.size(), at + dice.between(1, 2)))));
            case 4 -> Collections.swap(words, at, dice.between(1, words.size() - 1));
            case 5 -> words.add(dice.percent(50) ? dice.pick(STRANGERS) : keyword(scene, words));
            case 6, 7, 8 ->
                words.addAll(
                        dice.percent(70) ? beforeOption(dice, words) : at + 1, option(dice, keyword(scene, words)));
            case 9 -> {
                int from = beforeOption(dice, words);
                words.subList(from, Math.min(words.size(), from + dice.between(2, 3)))
                        .clear();
            }
            default -> replace(scene, words, at);
        }
    }

    /** Prefers an ID or a number, which have the most ways to be wrong. */
    private static void replace(Scene scene, List<Bytes> words, int from) {
        Dice dice = scene.dice();
        List<Role> roles = Syntax.roles(words);
        int at = from;
        for (int tries = 0;
                tries < 2 && !EnumSet.of(Role.ID, Role.NUMBER, Role.ID_COUNT).contains(roles.get(at));
                tries++) {
            at = dice.between(1, words.size() - 1);
        }
        words.set(
                at,
                switch (roles.get(at)) {
                    case ID -> badId(dice);
                    case NUMBER, ID_COUNT -> number(dice, words.get(at));
                    case KEY -> scene.anyKey();
                    case OPTION -> dice.percent(60) ? keyword(scene, words) : dice.pick(STRANGERS);
                    default -> dice.pick(STRANGERS);
                });
    }

    private static Bytes number(Dice dice, Bytes good) {
        return switch (dice.below(4)) {
            case 0 -> Bytes.of(dice.pick(Numbers.EDGES));
            case 1 -> Bytes.of(good.integer().orElse(0) + (dice.percent(50) ? 1 : -1));
            default -> dice.pick(BAD_NUMBERS);
        };
    }

    private static List<Bytes> option(Dice dice, Bytes keyword) {
        return option(dice, keyword, dice.pick(List.of(0, 0, 1, 1, 1, 2)));
    }

    private static List<Bytes> option(Dice dice, Bytes keyword, int arguments) {
        // A small number will do for a count, an ID or a name.
        return Line.words(keyword, dice.several(arguments, () -> dice.below(3)));
    }

    /** Where an option could stand: at a keyword, between a key and its ID, or at the end. */
    private static int beforeOption(Dice dice, List<Bytes> words) {
        List<Role> roles = Syntax.roles(words);
        return dice.pick(IntStream.rangeClosed(1, words.size())
                .filter(at -> at == words.size()
                        || roles.get(at) == Role.OPTION
                        || (roles.get(at) == Role.ID && roles.get(at - 1) == Role.KEY))
                .boxed()
                .toList());
    }

    /** One of the command's own keywords, or now and then another command's. */
    private static Bytes keyword(Scene scene, List<Bytes> words) {
        Dice dice = scene.dice();
        String command = dice.percent(85)
                ? new Step.Command(0, words).name()
                : dice.any(Syntax.commands()).orElseThrow();
        return dice.any(Syntax.options(command))
                .filter(scene.plan().profile()::knows)
                .map(Bytes::of)
                .orElseGet(() -> dice.pick(STRANGERS));
    }

    /** A subcommand with a NUL in it has no one right reply: a server knows it only sometimes. */
    private static boolean isStep(List<Bytes> words) {
        if (words.size() > 1
                && !Syntax.commands().contains(words.get(0).keyword())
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

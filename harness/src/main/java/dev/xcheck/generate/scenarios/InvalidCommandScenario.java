package dev.xcheck.generate.scenarios;

import dev.xcheck.generate.builder.CommandMutator;
import dev.xcheck.generate.builder.NumberArguments;
import dev.xcheck.generate.builder.Rng;
import dev.xcheck.generate.builder.ScriptBuilder;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.Step;
import dev.xcheck.script.syntax.CommandSpecs;
import dev.xcheck.script.syntax.Role;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Sends a good command and then many near misses of it, to compare how they are refused. */
final class InvalidCommandScenario {

    private static final int VARIATIONS = 6;

    /** The most words to replace, or a long list of IDs would take up the whole script. */
    private static final int MOST_EDGES = 64;

    private InvalidCommandScenario() {}

    /** Sends one good command of any kind, then bad ones made from it, then one with each option added or left out. */
    static void variations(ScriptBuilder builder) {
        anyGoodCommand(builder).ifPresent(good -> {
            for (int left = VARIATIONS; left > 0; left--) {
                builder.send(CommandMutator.mutate(builder, good.words()));
            }
            for (String keyword : CommandSpecs.of(good.name()).options()) {
                List<Bytes> words = new ArrayList<>(good.words());
                words.addAll(
                        CommandMutator.beforeOption(builder.rng(), words),
                        CommandMutator.option(
                                builder.rng(), Bytes.of(keyword), good.spec().arguments(keyword)));
                if (builder.plan().profile().knows(keyword) && CommandMutator.isStep(words)) {
                    builder.send(words);
                }
                withoutOption(good, keyword).filter(CommandMutator::isStep).ifPresent(builder::send);
            }
        });
    }

    /** Sends one good command of any kind, and then the same with a boundary value in place of each word in turn. */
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
            // In a fixed order, one value would always leave nothing for a later one to trim or read.
            builder.rng().shuffle(commands);
            commands.stream().limit(MOST_EDGES).forEach(builder::send);
        });
    }

    /** Sends any command's name with the key for every argument, and mostly too few of those. */
    static void skeleton(ScriptBuilder builder) {
        Rng rng = builder.rng();
        String command = rng.any(CommandSpecs.names()).orElseThrow();
        // Without an argument, MULTI would open a transaction that nothing closes.
        int arguments = rng.percent(40) && !command.equals("MULTI") ? 0 : rng.between(1, 6);
        List<Bytes> words = Bytes.list(List.of(command.split(" ", -1)), Collections.nCopies(arguments, builder.key()));
        if (CommandMutator.isStep(words)) {
            builder.send(words);
        }
    }

    private static Optional<Step.Command> anyGoodCommand(ScriptBuilder builder) {
        Action.anyNestingAlike(builder.rng()).performHere(builder);
        return builder.lastCommand().filter(good -> good.name().startsWith("X"));
    }

    private static List<Bytes> edgesFor(Role role, Rng rng) {
        return switch (role) {
            case NUMBER, ID_COUNT ->
                NumberArguments.EDGES.stream().distinct().map(Bytes::of).toList();
            case ID -> rng.several(VARIATIONS, () -> CommandMutator.badId(rng));
            case GROUP, CONSUMER, PRODUCER, IID -> List.of(Bytes.EMPTY);
            default -> List.of();
        };
    }

    /** Empty if the command does not have it. */
    private static Optional<List<Bytes>> withoutOption(Step.Command command, String keyword) {
        List<Bytes> words = new ArrayList<>(command.words());
        int arguments = command.spec().arguments(keyword);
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
}

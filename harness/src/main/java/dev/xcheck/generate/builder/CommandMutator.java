package dev.xcheck.generate.builder;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.model.state.StreamId;
import dev.xcheck.script.Step;
import dev.xcheck.script.StepText;
import dev.xcheck.script.syntax.CommandSpecs;
import dev.xcheck.script.syntax.Role;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.IntStream;

/** Turns a good command into one that is probably bad, by means that know nothing of any particular command. */
public final class CommandMutator {
    private static final List<Bytes> BAD_IDS =
            Quoting.split(Bytes.of("'' - + $ > * ( 0 0-0 0-* 1- -1 1-1-1 1-x '1 ' *-1 1-* (1-0 (- (+ (0-0"
                    + " 18446744073709551616 1-18446744073709551616 " + StreamId.MAX + " (" + StreamId.MAX));

    private static final List<Bytes> BAD_NUMBERS = Bytes.list(
            "", "x", "-1", "0", "01", "+1", "-0", "1.0", " 1", "1\0", "9223372036854775808", "-9223372036854775809");

    private static final List<Bytes> STRAY_WORDS = Bytes.list("x", "", "~", "=", "1", "1-0", "a\r\nb", "x".repeat(200));

    private CommandMutator() {}

    /** The mutated words, or the original ones if the result is not a step that a script can hold. */
    public static List<Bytes> mutate(ScriptBuilder builder, List<Bytes> good) {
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

    public static Bytes badId(Rng rng) {
        return rng.pick(BAD_IDS);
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

    public static List<Bytes> option(Rng rng, Bytes keyword, int arguments) {
        // A small number will do for a count, an ID or a name.
        return Bytes.list(keyword, rng.several(arguments, () -> rng.below(3)));
    }

    /** Where an option could stand: at a keyword, between a key and its ID, or at the end. */
    public static int beforeOption(Rng rng, List<Bytes> words) {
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
                ? CommandSpecs.name(words)
                : rng.any(CommandSpecs.names()).orElseThrow();
        return rng.any(CommandSpecs.of(command).options())
                .filter(builder.plan().profile()::knows)
                .map(Bytes::of)
                .orElseGet(() -> rng.pick(STRAY_WORDS));
    }

    /** A subcommand with a NUL in it is excluded: a server recognises it only sometimes. */
    public static boolean isStep(List<Bytes> words) {
        if (words.size() > 1
                && !CommandSpecs.names().contains(words.get(0).keyword())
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

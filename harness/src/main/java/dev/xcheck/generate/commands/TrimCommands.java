package dev.xcheck.generate.commands;

import dev.xcheck.generate.builder.CommandBuilder;
import dev.xcheck.generate.builder.NumberArguments;
import dev.xcheck.generate.builder.Rng;
import dev.xcheck.generate.builder.ScriptBuilder;
import dev.xcheck.generate.builder.SwarmFeature;
import dev.xcheck.generate.values.ExistingIds;
import dev.xcheck.model.state.StreamId;
import java.util.List;

/** XTRIM, and the same options on XADD. */
public final class TrimCommands {
    private TrimCommands() {}

    public static void trim(ScriptBuilder builder) {
        addOptions(builder, builder.command("XTRIM", builder.key()), 0).send();
    }

    /** Adds a trim to a command that first adds so many entries itself. */
    static CommandBuilder addOptions(ScriptBuilder builder, CommandBuilder command, int added) {
        Rng rng = builder.rng();
        boolean approximate = rng.shows(SwarmFeature.APPROXIMATE);
        List<String> sign = approximate ? List.of("~") : rng.percent(25) ? List.of("=") : List.of();
        if (rng.shows(SwarmFeature.MINID)) {
            command.option("MINID", sign, ExistingIds.spell(rng, minId(builder)));
        } else {
            command.option("MAXLEN", sign, NumberArguments.orEdge(rng, maxLength(builder, added)));
        }
        boolean limited = rng.shows(SwarmFeature.LIMIT) && (approximate || rng.percent(4));
        return command.option(
                        limited,
                        "LIMIT",
                        () -> NumberArguments.orEdge(rng, Math.max(0, rng.around(inFirstNodes(builder)))))
                .policy();
    }

    private static StreamId minId(ScriptBuilder builder) {
        return switch (builder.rng().below(8)) {
            case 0 -> new StreamId(builder.stream().lastId().ms() + 1, 0);
            case 1, 2 -> ExistingIds.nodeEnd(builder);
            case 3 -> builder.stream().lastId();
            default -> ExistingIds.any(builder);
        };
    }

    private static long maxLength(ScriptBuilder builder, int added) {
        Rng rng = builder.rng();
        int length = builder.stream().length() + added;
        return Math.max(
                0,
                switch (rng.below(8)) {
                    case 0 -> 0;
                    case 1 -> 1;
                    case 2, 3 -> length - rng.between(-1, 3);
                    case 4, 5 -> rng.between(0, length);
                    default -> rng.around(length - inFirstNodes(builder));
                });
    }

    /** The live entries in the first few nodes: where a trim by whole nodes can stop. */
    private static long inFirstNodes(ScriptBuilder builder) {
        return builder.stream().nodes().values().stream()
                .limit(builder.rng().between(1, 3))
                .mapToLong(node -> node.live().size())
                .sum();
    }
}

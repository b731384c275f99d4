package dev.xcheck.generate.commands;

import dev.xcheck.generate.builder.CommandBuilder;
import dev.xcheck.generate.builder.NumberArguments;
import dev.xcheck.generate.builder.Rng;
import dev.xcheck.generate.builder.ScriptBuilder;
import dev.xcheck.generate.builder.SwarmFeature;
import dev.xcheck.generate.values.ExistingIds;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.GroupView;
import dev.xcheck.model.state.StreamId;
import dev.xcheck.model.state.StreamView;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** XGROUP, and the everyday work of groups. */
public final class GroupCommands {
    private GroupCommands() {}

    /** Creates a group, mostly under a name that is free, and selects it. */
    public static void create(ScriptBuilder builder) {
        Rng rng = builder.rng();
        List<Bytes> free = new ArrayList<>(builder.names().groups());
        free.removeAll(builder.stream().groups().keySet());
        if (free.isEmpty() && rng.percent(80)) {
            return;
        }
        builder.selectGroup(rng.pick(free.isEmpty() ? builder.names().groups() : free));
        place(builder, "CREATE", 50)
                .flag(rng.percent(builder.holdsStream() ? 10 : 85), "MKSTREAM")
                .send();
    }

    /** Creates a group even if the script's usual names are taken, mostly at the start, and selects it. */
    public static void createAnother(ScriptBuilder builder) {
        builder.selectGroup(Bytes.of("g" + builder.stream().groups().size()));
        place(builder, "CREATE", 75).send();
    }

    /** Selects the group that is furthest behind, which decides what ACKED may delete. */
    public static void selectSlowest(ScriptBuilder builder) {
        builder.stream().groups().values().stream()
                .min(Comparator.comparing(GroupView::position))
                .ifPresent(group -> builder.selectGroup(group.name()));
    }

    public static void move(ScriptBuilder builder) {
        place(builder, "SETID", 25).send();
    }

    public static void destroy(ScriptBuilder builder) {
        builder.onGroup(List.of("XGROUP", "DESTROY")).send();
    }

    public static void createConsumer(ScriptBuilder builder) {
        onConsumer(builder, "CREATECONSUMER");
    }

    public static void deleteConsumer(ScriptBuilder builder) {
        onConsumer(builder, "DELCONSUMER");
    }

    /** Lets most groups read on and acknowledge most of what they hold, which by chance would seldom coincide. */
    public static void consume(ScriptBuilder builder) {
        Rng rng = builder.rng();
        for (Bytes group : List.copyOf(builder.stream().groups().keySet())) {
            builder.selectGroup(group);
            if (builder.unread() > 0 && rng.percent(85)) {
                readAll(builder, group);
            }
            List<StreamId> done = builder.pending().keySet().stream()
                    .filter(id -> rng.percent(80))
                    .toList();
            if (!done.isEmpty()) {
                builder.command("XACK", builder.key(), group, done).send();
            }
        }
    }

    /** Lets all of the script's groups read, so that they hold the same entries. */
    static void fanOut(ScriptBuilder builder) {
        for (Bytes group : builder.names().groups()) {
            if (!builder.stream().groups().containsKey(group)) {
                builder.command("XGROUP", "CREATE", builder.key(), group, 0).send();
            }
            readAll(builder, group);
        }
    }

    /** Has a consumer of the group read all that is new. */
    public static void readAll(ScriptBuilder builder, Bytes group) {
        Bytes consumer = builder.anyConsumer();
        builder.command("XREADGROUP", "GROUP", group, consumer, "STREAMS", builder.key(), ">")
                .send();
    }

    private static void onConsumer(ScriptBuilder builder, String subcommand) {
        builder.onGroup(List.of("XGROUP", subcommand), builder.anyConsumer()).send();
    }

    private static CommandBuilder place(ScriptBuilder builder, String subcommand, int percentAtStart) {
        Rng rng = builder.rng();
        Object position;
        if (rng.percent(percentAtStart)) {
            position = rng.percent(90) ? "0" : rng.pick(List.of("0-0", "-", "+"));
        } else {
            position = rng.percent(40) ? "$" : ExistingIds.spelled(builder);
        }
        return builder.onGroup(List.of("XGROUP", subcommand), position)
                .option(
                        rng.shows(SwarmFeature.ENTRIESREAD),
                        "ENTRIESREAD",
                        () -> NumberArguments.orEdge(rng, entriesRead(builder)));
    }

    private static long entriesRead(ScriptBuilder builder) {
        Rng rng = builder.rng();
        StreamView stream = builder.stream();
        return switch (rng.below(4)) {
            case 0 -> rng.around(0);
            case 1 -> rng.around(stream.entriesAdded());
            default -> stream.entriesAdded() - rng.between(0, stream.length());
        };
    }
}

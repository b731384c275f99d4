package dev.xcheck.generate.commands;

import dev.xcheck.generate.builder.CommandBuilder;
import dev.xcheck.generate.builder.NumberArguments;
import dev.xcheck.generate.builder.Rng;
import dev.xcheck.generate.builder.ScriptBuilder;
import dev.xcheck.generate.builder.SwarmFeature;
import dev.xcheck.generate.builder.TimeArguments;
import dev.xcheck.generate.values.EntryFields;
import dev.xcheck.generate.values.ExistingIds;
import dev.xcheck.generate.values.NewIds;
import dev.xcheck.model.profile.Feature;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.NodeLimits;
import dev.xcheck.model.state.StreamId;
import dev.xcheck.model.state.StreamView;
import dev.xcheck.script.Step;
import java.util.List;
import java.util.Objects;

/** XADD and XSETID. */
public final class AddCommands {
    private static final int MOST_REUSED_IDS = 4;

    private AddCommands() {}

    public static void add(ScriptBuilder builder) {
        if (builder.plan().has(Feature.IDMP)
                && TimeArguments.isFuture(builder.stream().lastId())
                && builder.rng().shows(SwarmFeature.IDEMPOTENT_ADD)) {
            IdempotentCommands.add(builder);
        } else {
            start(builder)
                    .tail(NewIds.forAdd(builder), EntryFields.entry(builder))
                    .send();
        }
    }

    /** An XADD with the options that any may have. */
    static CommandBuilder start(ScriptBuilder builder) {
        Rng rng = builder.rng();
        CommandBuilder command =
                builder.command("XADD", builder.key()).flag(rng.shows(SwarmFeature.NOMKSTREAM), "NOMKSTREAM");
        if (rng.shows(SwarmFeature.TRIMMING_ADD)) {
            TrimCommands.addOptions(builder, command, 1);
        }
        return command;
    }

    /** Adds an entry of a little more or less than so many bytes, unless that is too costly to dump. */
    static void aboutAsLargeAs(ScriptBuilder builder, long bytes) {
        if (bytes <= NodeLimits.DEFAULT.maxBytes()) {
            Bytes value = EntryFields.text((int) bytes * builder.rng().between(80, 110) / 100);
            builder.command("XADD", builder.key(), NewIds.forAdd(builder), "f", value)
                    .send();
        }
    }

    /** Adds entries, and trims none. */
    public static void fill(ScriptBuilder builder, int entries) {
        for (int i = 0; i < entries; i++) {
            builder.command("XADD", builder.key(), NewIds.forAdd(builder), EntryFields.entry(builder))
                    .send();
        }
    }

    /** Ends some scripts with an ID from the clock. It is the last step, so nothing can depend on it. */
    public static void closeByClock(ScriptBuilder builder) {
        if (builder.plan().allows("XADD") && builder.rng().percent(10)) {
            builder.append(Step.Command.of("XADD", builder.key(), "*", EntryFields.entry(builder)));
        }
    }

    /**
     * Removes entries, takes the stream's markers back as far as a server allows, and adds to it again: at times with
     * IDs that lie as close as can be, and at times with those that it has had before.
     */
    public static void rewind(ScriptBuilder builder) {
        Rng rng = builder.rng();
        List<StreamId> used = List.copyOf(builder.stream().entries().keySet());
        builder.command(
                        "XDEL",
                        builder.key(),
                        rng.percent(50) ? builder.stream().lastId() : ExistingIds.nodeEnd(builder))
                .send();
        for (int trims = rng.below(3); trims > 0; trims--) {
            TrimCommands.trim(builder);
        }
        StreamId lowest = new StreamId(0, 1);
        builder.command("XSETID", builder.key(), builder.stream().lastId(), "MAXDELETEDID", lowest)
                .send();
        builder.command(
                        "XSETID",
                        builder.key(),
                        Objects.requireNonNullElse(builder.stream().entries().floorKey(StreamId.MAX), lowest))
                .send();
        for (int close = rng.below(4); close > 0; close--) {
            builder.stream().lastId().next().ifPresent(id -> addAt(builder, id));
        }
        if (rng.percent(50)) {
            used.stream()
                    .filter(builder.stream().lastId()::isBelow)
                    .limit(MOST_REUSED_IDS)
                    .forEach(id -> addAt(builder, id));
        } else {
            fill(builder, rng.between(1, 3));
        }
    }

    private static void addAt(ScriptBuilder builder, StreamId id) {
        builder.command("XADD", builder.key(), id, EntryFields.entry(builder)).send();
    }

    public static void setLastId(ScriptBuilder builder) {
        Rng rng = builder.rng();
        StreamView stream = builder.stream();
        StreamId id = switch (rng.below(4)) {
            case 0 -> stream.lastId();
            case 1 -> ExistingIds.any(builder);
            case 2 -> Objects.requireNonNullElse(stream.entries().floorKey(StreamId.MAX), stream.maxDeletedId());
            default -> NewIds.next(builder);
        };
        builder.command("XSETID", builder.key(), ExistingIds.spell(rng, id))
                .option(
                        rng.percent(40),
                        "ENTRIESADDED",
                        () -> NumberArguments.orEdge(
                                rng, rng.around(rng.percent(50) ? stream.length() : stream.entriesAdded())))
                .option(rng.percent(40), "MAXDELETEDID", () -> rng.percent(20) ? id : ExistingIds.spelled(builder))
                .send();
    }
}

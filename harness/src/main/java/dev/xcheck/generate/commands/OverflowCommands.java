package dev.xcheck.generate.commands;

import dev.xcheck.generate.builder.Rng;
import dev.xcheck.generate.builder.ScriptBuilder;
import dev.xcheck.generate.values.ExistingIds;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.GroupView;
import dev.xcheck.model.state.StreamId;
import java.util.List;

/** Sets a counter or an ID to the last value of some width, or nearly so, and then does what increases it. */
public final class OverflowCommands {
    private static final List<Long> FULL_COUNTS = List.of(
            255L,
            65_535L,
            (1L << 31) - 1,
            (1L << 32) - 1,
            Long.MAX_VALUE,
            Long.MAX_VALUE,
            Long.MAX_VALUE,
            Long.MAX_VALUE);

    private OverflowCommands() {}

    public static void deliveryCount(ScriptBuilder builder) {
        Rng rng = builder.rng();
        Bytes owner = builder.anyConsumer();
        StreamId id = ExistingIds.pending(builder);
        List<Object> claim = List.of(builder.key(), builder.groupName(), owner, 0, id);
        builder.command("XCLAIM", claim, "RETRYCOUNT", rng.pick(FULL_COUNTS)).send();
        builder.command(rng.pick(List.of(
                        List.of("XCLAIM", claim),
                        List.of("XAUTOCLAIM", claim),
                        List.of("XREADGROUP", "GROUP", builder.groupName(), owner, "STREAMS", builder.key(), 0))))
                .send();
    }

    public static void entriesAdded(ScriptBuilder builder) {
        int left = builder.rng().below(3);
        setEntriesAdded(builder, builder.rng().pick(FULL_COUNTS) - left);
        AddCommands.fill(builder, left);
        AddCommands.add(builder);
    }

    /** A server caps entries-read at entries-added, so that is raised first. */
    public static void entriesRead(ScriptBuilder builder) {
        long full = builder.rng().pick(FULL_COUNTS);
        setEntriesAdded(builder, full);
        Object position = builder.group().map(GroupView::position).orElse(StreamId.MIN);
        builder.onGroup(List.of("XGROUP", "SETID"), position, "ENTRIESREAD", full)
                .send();
        ReadCommands.readNew(builder);
    }

    public static void lastId(ScriptBuilder builder) {
        int left = builder.rng().below(3);
        builder.command("XSETID", builder.key(), new StreamId(StreamId.FULL, StreamId.FULL - left))
                .send();
        for (int added = 0; added <= left; added++) {
            AddCommands.add(builder);
        }
    }

    private static void setEntriesAdded(ScriptBuilder builder, long count) {
        builder.command("XSETID", builder.key(), builder.stream().lastId(), "ENTRIESADDED", count)
                .send();
    }
}

package dev.xcheck.model.command;

import dev.xcheck.model.state.Group;
import dev.xcheck.model.state.Mark;
import dev.xcheck.model.state.RedisStream;
import dev.xcheck.model.state.StreamId;
import java.util.OptionalLong;

/** A group's {@code entries-read} and {@code lag}. In each method the first case that fits applies. */
final class Counters {
    private Counters() {}

    /** What XGROUP CREATE and SETID store, given their ENTRIESREAD option. */
    static OptionalLong entriesReadWhenSet(RedisStream stream, OptionalLong given, Context context) {
        if (given.isEmpty()) {
            context.mark(Mark.ENTRIES_READ_UNSET);
            return given;
        }
        if (Long.compareUnsigned(given.getAsLong(), stream.entriesAdded()) > 0) {
            return known(stream.entriesAdded(), Mark.ENTRIES_READ_CAPPED, context);
        }
        return known(given.getAsLong(), Mark.ENTRIES_READ_GIVEN, context);
    }

    /** What delivering the next entry stores. The group has not moved yet. */
    static OptionalLong entriesReadAfter(StreamId delivered, RedisStream stream, Group group, Context context) {
        if (canCount(stream, group) && !group.position().isBelow(stream.firstId())) {
            return known(group.entriesRead().getAsLong() + 1, Mark.ENTRIES_READ_COUNTED, context);
        }
        context.mark(Mark.ENTRIES_READ_RANKED);
        return rank(stream, delivered, context);
    }

    static OptionalLong lag(RedisStream stream, Group group, Context context) {
        if (stream.length() == 0) {
            return known(0, Mark.LAG_EMPTY_STREAM, context);
        }
        if (group.position().isBelow(stream.firstId()) && hasNoHoles(stream)) {
            return known(stream.length(), Mark.LAG_WHOLE_STREAM, context);
        }
        if (canCount(stream, group)) {
            return known(stream.entriesAdded() - group.entriesRead().getAsLong(), Mark.LAG_FROM_ENTRIES_READ, context);
        }
        OptionalLong rank = rank(stream, group.position(), context);
        if (rank.isPresent()) {
            return known(stream.entriesAdded() - rank.getAsLong(), Mark.LAG_FROM_RANK, context);
        }
        context.mark(Mark.LAG_UNKNOWN);
        return OptionalLong.empty();
    }

    /**
     * How many entries had been added up to this ID, where the markers tell. No caller asks about an empty stream, or
     * about an ID before the first entry of a stream without holes.
     */
    private static OptionalLong rank(RedisStream stream, StreamId id, Context context) {
        long added = stream.entriesAdded();
        if (id.equals(stream.lastId())) {
            return known(added, Mark.RANK_AT_END, context);
        }
        if (hasNoHoles(stream) && id.equals(stream.firstId())) {
            return known(added - stream.length() + 1, Mark.RANK_AT_FIRST, context);
        }
        context.mark(Mark.RANK_UNKNOWN);
        return OptionalLong.empty();
    }

    /** Whether the stored count can be trusted: no deletion lies ahead of the group, or at its very position. */
    private static boolean canCount(RedisStream stream, Group group) {
        StreamId deleted = stream.maxDeletedId();
        return group.entriesRead().isPresent() && (deleted.equals(StreamId.MIN) || deleted.isBelow(group.position()));
    }

    /** As far as the markers know: the holes that an ACKED trim leaves do not show in them. */
    private static boolean hasNoHoles(RedisStream stream) {
        return stream.maxDeletedId().isBelow(stream.firstId());
    }

    private static OptionalLong known(long value, Mark rule, Context context) {
        context.mark(rule);
        return OptionalLong.of(value);
    }
}

package dev.xcheck.model.command;

import dev.xcheck.model.coverage.Mark;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.profile.UnconfirmedRule;
import dev.xcheck.model.state.Group;
import dev.xcheck.model.state.RedisStream;
import dev.xcheck.model.state.StreamId;
import java.util.OptionalLong;

/** A group's {@code entries-read} and {@code lag}. In each method the first case that fits applies. */
final class LagCounters {
    private LagCounters() {}

    /** What XGROUP CREATE and SETID store, given their ENTRIESREAD option. */
    static OptionalLong entriesReadWhenSet(RedisStream stream, OptionalLong given, Context context) {
        if (given.isEmpty()) {
            context.mark(Mark.ENTRIES_READ_UNSET);
            return given;
        }
        boolean tooBig = Long.compareUnsigned(given.getAsLong(), stream.entriesAdded()) > 0;
        if (context.assumeIf(UnconfirmedRule.ENTRIESREAD_FIX, tooBig) && !context.has(Quirk.ENTRIESREAD_TOO_BIG)) {
            return known(stream.entriesAdded(), Mark.ENTRIES_READ_CAPPED, context);
        }
        return known(given.getAsLong(), Mark.ENTRIES_READ_GIVEN, context);
    }

    /** What delivering the next entry stores. The group has not moved yet. */
    static OptionalLong entriesReadAfter(StreamId delivered, RedisStream stream, Group group, Context context) {
        StreamId from = context.has(Quirk.LAG_HEAD_DELETED) ? delivered : group.position();
        boolean overtaken = group.position().isBelow(stream.firstId()) && !context.has(Quirk.READ_SKIPS_TRIMMED);
        if (canCount(stream, group, from, context) && !overtaken) {
            long read = group.entriesRead().getAsLong();
            boolean stops = context.assumeIf(UnconfirmedRule.OVERREAD_FIX, read == stream.entriesAdded())
                    && !context.has(Quirk.OVERREAD_NEGATIVE_LAG);
            return known(stops ? read : read + 1, Mark.ENTRIES_READ_COUNTED, context);
        }
        context.mark(Mark.ENTRIES_READ_RANKED);
        return rank(stream, delivered, context);
    }

    static OptionalLong lag(RedisStream stream, Group group, Context context) {
        boolean goesByLength = !context.has(Quirk.LAG_AFTER_TRIM);
        if (stream.length() == 0 && (goesByLength || stream.entriesAdded() == 0)) {
            return known(0, Mark.LAG_EMPTY_STREAM, context);
        }
        if (goesByLength && group.position().isBelow(stream.firstId()) && hasNoHoles(stream)) {
            context.assumeIf(UnconfirmedRule.TRIMMED_LAG_FIX, stream.entriesAdded() != stream.length());
            return known(stream.length(), Mark.LAG_WHOLE_STREAM, context);
        }
        if (canCount(stream, group, group.position(), context)) {
            return known(stream.entriesAdded() - group.entriesRead().getAsLong(), Mark.LAG_FROM_ENTRIES_READ, context);
        }
        OptionalLong rank = rank(stream, group.position(), context);
        if (rank.isPresent()) {
            return known(stream.entriesAdded() - rank.getAsLong(), Mark.LAG_FROM_RANK, context);
        }
        context.mark(Mark.LAG_UNKNOWN);
        return OptionalLong.empty();
    }

    /** How many entries had been added up to this ID, if that follows from the stream's first, last and deleted IDs. */
    private static OptionalLong rank(RedisStream stream, StreamId id, Context context) {
        long added = stream.entriesAdded();
        if (id.equals(stream.lastId()) || (stream.length() == 0 && id.isBelow(stream.lastId()))) {
            return known(added, Mark.RANK_AT_END, context);
        }
        if (hasNoHoles(stream) && id.equals(stream.firstId())) {
            return known(added - stream.length() + 1, Mark.RANK_AT_FIRST, context);
        }
        boolean deletionAhead = !id.equals(StreamId.MIN) && id.isBelow(stream.maxDeletedId());
        if (hasNoHoles(stream)
                && id.isBelow(stream.firstId())
                && (!deletionAhead || context.has(Quirk.LAG_HEAD_DELETED))) {
            return OptionalLong.of(added - stream.length());
        }
        context.mark(Mark.RANK_UNKNOWN);
        return OptionalLong.empty();
    }

    /** Whether the stored count can be trusted: no deletion lies at this ID or beyond. */
    private static boolean canCount(RedisStream stream, Group group, StreamId from, Context context) {
        StreamId deleted = stream.maxDeletedId();
        boolean overlooked = stream.length() == 0 || (hasNoHoles(stream) && context.has(Quirk.LAG_HEAD_DELETED));
        return group.entriesRead().isPresent() && (deleted.equals(StreamId.MIN) || deleted.isBelow(from) || overlooked);
    }

    /** Whether max-deleted-entry-id shows no gap. The gaps that an ACKED trim leaves do not show in it. */
    private static boolean hasNoHoles(RedisStream stream) {
        return stream.maxDeletedId().isBelow(stream.firstId());
    }

    private static OptionalLong known(long value, Mark rule, Context context) {
        context.mark(rule);
        return OptionalLong.of(value);
    }
}

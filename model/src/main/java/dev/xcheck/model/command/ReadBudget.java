package dev.xcheck.model.command;

import dev.xcheck.model.coverage.Mark;
import dev.xcheck.model.profile.UnconfirmedRule;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.Entry;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/**
 * What is left of a read's {@link ReadLimits} while its streams are served. An entry that it refuses is not delivered.
 */
final class ReadBudget {
    /** More than the headers of a reply's lists, which a server may or may not have written when it tests MAXSIZE. */
    private static final int HEADER_BYTES = 64;

    private final ReadLimits limits;
    private final Context context;
    private Bytes key = Bytes.EMPTY;
    private boolean listed;
    private boolean countsPending;
    private long entriesOfStream;
    private long entries;
    private long bytes;
    private long bytesWithoutFraming;

    ReadBudget(ReadLimits limits, Context context) {
        this.limits = limits;
        this.context = context;
    }

    /** Goes on to the next stream, and tells whether to serve it. */
    boolean admitsStream(Bytes next) {
        key = next;
        listed = false;
        entriesOfStream = 0;
        return hasRoomFor(Replies.bulk(next));
    }

    /** Puts the stream's name into the reply, as happens before its first entry is tested. */
    void list() {
        bytes += listed ? 0 : size(Replies.bulk(key), true);
        listed = true;
    }

    boolean isListed() {
        return listed;
    }

    /** Notes that the limits are about to meet history or claimed entries. */
    void meetPending() {
        countsPending = true;
    }

    /** Counts the row of an entry, if the limits allow another. */
    boolean admits(Reply row) {
        if (limits.count() > 0 && entriesOfStream == limits.count()) {
            return false;
        }
        list();
        if (!hasRoomFor(row)) {
            return false;
        }
        entriesOfStream++;
        entries++;
        bytes += size(row, true);
        bytesWithoutFraming += size(row, false);
        return true;
    }

    /** As many of the entries as the limits allow. */
    Reply take(Collection<Entry> unread) {
        List<Reply> rows = new ArrayList<>();
        for (Entry entry : unread) {
            if (!admits(entry.reply())) {
                break;
            }
            rows.add(entry.reply());
        }
        return new Reply.Array(rows);
    }

    /** The first entry always fits, and each later one while the limits have not been reached. */
    private boolean hasRoomFor(Reply next) {
        if (entries == 0) {
            return true;
        }
        boolean underCount = entries < limits.maxCount();
        boolean room = underCount && bytes < limits.maxSize();
        context.markIf(underCount ? Mark.READ_CUT_BY_MAXSIZE : Mark.READ_CUT_BY_MAXCOUNT, !room);
        context.assumeIf(UnconfirmedRule.READ_COUNTS_PENDING, !room && countsPending);
        context.assumeIf(
                UnconfirmedRule.READ_COUNTS_FRAMING,
                underCount
                        && bytesWithoutFraming < limits.maxSize()
                        && limits.maxSize() <= bytes + size(next, true) + HEADER_BYTES);
        return room;
    }

    /** The bytes of a reply on the wire, or those of its strings alone. */
    private long size(Reply reply, boolean framed) {
        if (limits.maxSize() == Replies.ALL) {
            return 0;
        } else if (reply instanceof Reply.Bulk string) {
            return string.value().length() + (framed ? line(string.value().length()) + 2 : 0);
        }
        long items =
                reply.items().stream().mapToLong(item -> size(item, framed)).sum();
        return items
                + (framed
                        ? line(
                                reply instanceof Reply.Int number
                                        ? number.value()
                                        : reply.items().size())
                        : 0);
    }

    /** A type's letter, a number, and CRLF. */
    private static long line(long number) {
        return Long.toString(number).length() + 3L;
    }
}

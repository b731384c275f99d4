package dev.xcheck.model.command;

import dev.xcheck.model.coverage.Mark;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.Consumer;
import dev.xcheck.model.state.Group;
import dev.xcheck.model.state.PendingEntry;
import dev.xcheck.model.state.StreamId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;

/** {@code XPENDING key group [[IDLE min-idle-time] start end count [consumer]]} */
final class XPending {
    private static final int RANGE_WORDS = 3;
    private static final int MOST_FILTER_WORDS = 6;

    private record Filter(long minIdle, StreamId start, StreamId end, long count, Optional<Bytes> owner) {}

    private XPending() {}

    static Reply run(Arguments arguments, Context context) {
        Bytes key = arguments.next();
        Bytes name = arguments.next();
        Filter filter = arguments.hasNext() ? parseFilter(arguments) : null;
        Group group = KeyedGroup.require(key, name, context).group();
        return filter == null ? summary(group, context.protocol()) : rows(group, filter, context);
    }

    private static Filter parseFilter(Arguments arguments) {
        if (arguments.remaining() < RANGE_WORDS || arguments.remaining() > MOST_FILTER_WORDS) {
            throw new CommandError(Errors.SYNTAX);
        }
        long minIdle = arguments.accept("IDLE") ? arguments.nextInteger() : 0;
        if (arguments.remaining() < RANGE_WORDS) {
            throw new CommandError(Errors.SYNTAX);
        }
        Bytes start = arguments.next();
        Bytes end = arguments.next();
        long count = arguments.nextInteger();
        Optional<Bytes> owner = arguments.hasNext() ? Optional.of(arguments.next()) : Optional.empty();
        return new Filter(minIdle, IdArguments.start(start), IdArguments.end(end), count, owner);
    }

    private static Reply summary(Group group, Protocol protocol) {
        NavigableMap<StreamId, PendingEntry> pending = group.pending();
        if (pending.isEmpty()) {
            return Replies.array(Replies.integer(0), protocol.nilBulk(), protocol.nilBulk(), protocol.nilArray());
        }
        List<Reply> owners = new ArrayList<>();
        for (Consumer consumer : group.consumers().values()) {
            if (!consumer.pending().isEmpty()) {
                owners.add(Replies.array(
                        Replies.bulk(consumer.name()),
                        Replies.bulk(Bytes.of(consumer.pending().size()))));
            }
        }
        return Replies.array(
                Replies.integer(pending.size()),
                pending.firstKey().reply(),
                pending.lastKey().reply(),
                new Reply.Array(owners));
    }

    private static Reply rows(Group group, Filter filter, Context context) {
        NavigableMap<StreamId, PendingEntry> pending = filter.owner().isEmpty()
                ? group.pending()
                : filter.owner()
                        .map(group.consumers()::get)
                        .map(Consumer::pending)
                        .orElse(Collections.emptyNavigableMap());
        List<Reply> rows = new ArrayList<>();
        for (PendingEntry record :
                IdArguments.between(pending, filter.start(), filter.end()).values()) {
            if (rows.size() >= filter.count()) {
                break;
            }
            if (Claim.hasIdled(record, filter.minIdle(), context)) {
                context.markIf(Mark.OWNERLESS_LISTED, record.isOwnerless());
                rows.add(Replies.array(
                        record.idReply(),
                        record.ownerReply(),
                        Replies.integer(record.isOwnerless() ? -1 : record.idle(context.now())),
                        Replies.integer(record.deliveryCount())));
            }
        }
        return new Reply.Array(rows);
    }
}

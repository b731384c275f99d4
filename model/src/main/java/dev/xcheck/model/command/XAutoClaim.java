package dev.xcheck.model.command;

import dev.xcheck.model.coverage.Mark;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.profile.Trigger;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.Entry;
import dev.xcheck.model.state.Group;
import dev.xcheck.model.state.PendingEntry;
import dev.xcheck.model.state.StreamId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** {@code XAUTOCLAIM key group consumer min-idle-time start [COUNT count] [JUSTID]} */
record XAutoClaim(
        Bytes key, Bytes groupName, Bytes consumer, long minIdle, StreamId start, long count, boolean justId) {
    private static final long DEFAULT_COUNT = 100;
    private static final long COUNT_BOUND = 1L << 59;
    private static final long EXAMINED_PER_COUNT = 10;
    private static final long HUGE_COUNT = 1L << 24;

    static Reply run(Arguments arguments, Context context) {
        return parse(arguments, context).apply(context);
    }

    private static XAutoClaim parse(Arguments arguments, Context context) {
        Bytes key = arguments.next();
        Bytes group = arguments.next();
        Bytes consumer = arguments.next();
        long minIdle = arguments.nextInteger("ERR Invalid min-idle-time argument for XAUTOCLAIM");
        StreamId start = IdArguments.start(arguments.next());
        long count = DEFAULT_COUNT;
        boolean justId = false;
        while (arguments.hasNext()) {
            if (arguments.accept("COUNT", 1)) {
                count = arguments.next().integer().orElse(0);
                if (count > HUGE_COUNT) {
                    context.keyspace().setOff(Trigger.AUTOCLAIM_HUGE_COUNT);
                }
                if (count <= 0 || count >= COUNT_BOUND) {
                    throw new CommandError("ERR COUNT must be > 0");
                }
            } else if (arguments.accept("JUSTID")) {
                justId = true;
            } else {
                throw new CommandError(Errors.SYNTAX);
            }
        }
        return new XAutoClaim(key, group, consumer, minIdle, start, count, justId);
    }

    private Reply apply(Context context) {
        KeyedGroup target = KeyedGroup.require(key, groupName, context);
        Group group = target.group();
        Claim.attend(target, consumer, context);
        Claim claim = new Claim(target, consumer, context.now(), Claim.NO_RETRY_COUNT, justId);
        List<Reply> claimed = new ArrayList<>();
        List<Reply> dangling = new ArrayList<>();
        Map.Entry<StreamId, PendingEntry> next = group.pending().ceilingEntry(start);
        boolean countsDangling = !context.has(Quirk.AUTOCLAIM_OVERRUNS_COUNT);
        for (long examined = 0;
                next != null && claimed.size() + (countsDangling ? dangling.size() : 0) < count;
                examined++) {
            if (examined == count * EXAMINED_PER_COUNT) {
                context.mark(Mark.XAUTOCLAIM_SCAN_EXHAUSTED);
                break;
            }
            PendingEntry record = next.getValue();
            Entry entry = target.stream().entries().get(record.id());
            if (entry == null) {
                context.mark(Mark.XAUTOCLAIM_DANGLING);
                target.dropDangling(record.id(), context);
                dangling.add(record.idReply());
            } else if (!Claim.hasIdled(record, minIdle, context)) {
                context.mark(Mark.XAUTOCLAIM_TOO_FRESH);
            } else {
                context.mark(Mark.XAUTOCLAIM_TAKEN);
                claimed.add(claim.take(entry, record.deliveryCount(), context));
            }
            next = group.pending().higherEntry(record.id());
        }
        if (dangling.size() > count) {
            context.keyspace().setOff(Trigger.AUTOCLAIM_OVERRUN);
        }
        StreamId cursor = next == null ? StreamId.MIN : next.getKey();
        return Replies.array(cursor.reply(), new Reply.Array(claimed), new Reply.Array(dangling));
    }
}

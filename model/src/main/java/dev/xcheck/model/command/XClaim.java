package dev.xcheck.model.command;

import dev.xcheck.model.coverage.Mark;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.profile.UnconfirmedRule;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.Entry;
import dev.xcheck.model.state.Group;
import dev.xcheck.model.state.PendingEntry;
import dev.xcheck.model.state.StreamId;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/**
 * {@code XCLAIM key group consumer min-idle-time id [id ...] [IDLE ms] [TIME unix-ms] [RETRYCOUNT count] [FORCE]
 * [JUSTID] [LASTID id]}
 */
final class XClaim {
    private final KeyedGroup target;
    private final Bytes consumer;
    private final long minIdle;
    private final List<StreamId> ids = new ArrayList<>();
    private long deliveryTime;
    private long retryCount = Claim.NO_RETRY_COUNT;
    private boolean force;
    private boolean justId;
    private StreamId lastId = StreamId.MIN;

    static Reply run(Arguments arguments, Context context) {
        return new XClaim(arguments, context).apply(context);
    }

    private XClaim(Arguments arguments, Context context) {
        target = KeyedGroup.require(arguments.next(), arguments.next(), context);
        consumer = arguments.next();
        minIdle = arguments.nextInteger("ERR Invalid min-idle-time argument for XCLAIM");
        while (arguments.hasNext() && StreamId.parse(arguments.peek(), 0).isPresent()) {
            ids.add(IdArguments.strict(arguments.next()));
        }
        deliveryTime = context.now();
        while (arguments.hasNext()) {
            parseOption(arguments, context.now());
        }
        deliveryTime = deliveryTime < 0 ? context.now() : Math.min(deliveryTime, context.now());
    }

    private void parseOption(Arguments arguments, long now) {
        if (arguments.accept("FORCE")) {
            force = true;
        } else if (arguments.accept("JUSTID")) {
            justId = true;
        } else if (arguments.accept("IDLE", 1)) {
            deliveryTime = now - arguments.nextInteger("ERR Invalid IDLE option argument for XCLAIM");
        } else if (arguments.accept("TIME", 1)) {
            deliveryTime = arguments.nextInteger("ERR Invalid TIME option argument for XCLAIM");
        } else if (arguments.accept("RETRYCOUNT", 1)) {
            retryCount = arguments.nextInteger("ERR Invalid RETRYCOUNT option argument for XCLAIM");
        } else if (arguments.accept("LASTID", 1)) {
            lastId = IdArguments.strict(arguments.next());
        } else {
            throw new CommandError("ERR Unrecognized XCLAIM option " + Errors.quote(arguments.peek()));
        }
    }

    private Reply apply(Context context) {
        Group group = target.group();
        boolean moves = lastId.isAbove(group.position());
        if (moves) {
            context.mark(Mark.GROUP_MOVED_BY_LASTID);
            target.stream().move(group, lastId);
            context.touchGroups(target.key(), true);
            if (context.assumeIf(UnconfirmedRule.LASTID_FIX, !context.has(Quirk.LASTID_STALE_LAG))) {
                group.setEntriesRead(OptionalLong.empty());
            }
        }
        Claim.attend(target, consumer, context);
        boolean positionSent = false;
        Claim claim = new Claim(target, consumer, deliveryTime, retryCount, justId);
        List<Reply> claimed = new ArrayList<>();
        for (StreamId id : ids) {
            Entry entry = target.stream().entries().get(id);
            PendingEntry record = group.pending().get(id);
            if (record == null) {
                if (force && entry != null) {
                    context.mark(Mark.XCLAIM_FORCED);
                    claimed.add(claim.take(entry, 1, context));
                }
            } else if (entry == null) {
                context.mark(Mark.XCLAIM_DANGLING);
                positionSent |= target.dropDangling(id, context);
            } else if (!Claim.hasIdled(record, minIdle, context)) {
                context.mark(Mark.XCLAIM_TOO_FRESH);
            } else {
                context.mark(Mark.XCLAIM_TAKEN);
                claimed.add(claim.take(entry, record.deliveryCount(), context));
            }
        }
        if (moves && claimed.isEmpty() && !positionSent) {
            target.propagation(context).progress();
        }
        return new Reply.Array(claimed);
    }
}

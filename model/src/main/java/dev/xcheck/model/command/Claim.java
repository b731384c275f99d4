package dev.xcheck.model.command;

import dev.xcheck.model.coverage.Mark;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.profile.UnconfirmedRule;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.Consumer;
import dev.xcheck.model.state.Entry;
import dev.xcheck.model.state.Group;
import dev.xcheck.model.state.PendingEntry;

/**
 * How a consumer takes over pending records: what XCLAIM, XAUTOCLAIM and XREADGROUP CLAIM share.
 *
 * @param retryCount the delivery count to set, or negative to work it out
 */
public record Claim(KeyedGroup target, Bytes consumer, long deliveryTime, long retryCount, boolean justId) {
    static final long NO_RETRY_COUNT = -1;

    public Group group() {
        return target.group();
    }

    /** Creates or touches a consumer that has asked to claim, whether or not it will get anything. */
    static void attend(KeyedGroup target, Bytes consumer, Context context) {
        context.assumeIf(
                UnconfirmedRule.IDLE_CLAIMER_FIX, !target.group().consumers().containsKey(consumer));
        if (!context.has(Quirk.IDLE_CONSUMER_UNSEEN)) {
            see(target, consumer, !context.has(Quirk.IDLE_CLAIMER_UNSENT), context);
        }
    }

    /** Finds or creates a consumer, and notes that it was seen. */
    static Consumer see(KeyedGroup target, Bytes consumer, boolean propagatesCreation, Context context) {
        boolean isNew = !target.group().consumers().containsKey(consumer);
        context.touchGroups(target.key(), isNew);
        context.notifyIf("xgroup-createconsumer", target.key(), isNew);
        if (propagatesCreation && isNew) {
            target.propagation(context).consumer(consumer);
        }
        return target.group().see(consumer, context.now());
    }

    /** The delivery count after one more delivery. */
    static long raise(long deliveryCount, Context context) {
        if (deliveryCount != Long.MAX_VALUE) {
            return deliveryCount + 1;
        }
        context.mark(Mark.DELIVERY_COUNT_AT_MAXIMUM);
        return context.has(Quirk.DELIVERY_COUNT_WRAPS) ? Long.MIN_VALUE : Long.MAX_VALUE;
    }

    /** Whether XPENDING, XCLAIM and XAUTOCLAIM take the record to meet a minimum idle time. */
    static boolean hasIdled(PendingEntry record, long minIdle, Context context) {
        context.coverage().testingIdleTime(record.idle(context.now()), minIdle);
        return record.isOwnerless() || record.idle(context.now()) >= minIdle;
    }

    /** Makes a live entry the claimer's, and returns it as the reply shows it. */
    Reply take(Entry entry, long deliveryCount, Context context) {
        context.coverage().claiming(group(), consumer, entry.id(), retryCount >= 0, justId);
        long newCount = retryCount >= 0 ? retryCount : justId ? deliveryCount : raise(deliveryCount, context);
        Group group = group();

        Consumer claimer = see(target, consumer, false, context);
        group.assign(PendingEntry.of(entry, claimer, deliveryTime, newCount));
        group.setActiveTime(claimer, context.now());
        target.propagation(context).record(entry.id());
        context.touchGroups(target.key(), true);
        if (deliveryTime < context.now()
                && !context.clients().waits().isEmpty()
                && context.has(Quirk.AGED_RECORD_WAKES_NOBODY)) {
            group.hideBackdating(entry.id(), context.now());
        }
        return justId ? entry.idReply() : entry.reply();
    }
}

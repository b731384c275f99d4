package dev.xcheck.model.command;

import dev.xcheck.model.coverage.Mark;
import dev.xcheck.model.profile.Feature;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.profile.UnconfirmedRule;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.Consumer;
import dev.xcheck.model.state.Entry;
import dev.xcheck.model.state.Group;
import dev.xcheck.model.state.PendingEntry;
import dev.xcheck.model.state.StreamId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * {@code XREADGROUP GROUP group consumer [limits] [BLOCK milliseconds] [CLAIM min-idle-time] [NOACK]
 * STREAMS key [key ...] id|> [id|> ...]}
 *
 * <p>An instance is the read of one key.
 *
 * @param after where the consumer's history starts; the maximum ID stands for {@code >}, as it does for a server
 */
record XReadGroup(ReadArguments read, KeyedGroup source, StreamId after) {
    static Reply run(Arguments arguments, Context context) {
        ReadArguments read = ReadArguments.parse(arguments, true, context);
        ReadArguments.Member member =
                read.member().orElseThrow(() -> new CommandError("ERR Missing GROUP option for XREADGROUP"));
        // Every key is validated before any is served.
        List<XReadGroup> parts = read.limits()
                .lookUp(
                        () -> IntStream.range(0, read.keys().size())
                                .mapToObj(i -> new XReadGroup(
                                        read,
                                        source(read.keys().get(i), member.group(), context),
                                        parseId(read.ids().get(i), context)))
                                .toList(),
                        context);
        ReadBudget budget = new ReadBudget(read.limits(), context);
        List<Reply> found = new ArrayList<>();
        boolean afterHistory = false;
        for (XReadGroup part : parts) {
            context.markIf(
                    Mark.READ_CLAIM_AFTER_HISTORY,
                    afterHistory && part.wantsNew() && read.minIdle().isPresent());
            boolean claims = read.minIdle().isPresent() && !(afterHistory && context.has(Quirk.HISTORY_CANCELS_CLAIM));
            part.serve(member.consumer(), claims, budget, found, context);
            afterHistory |= !part.wantsNew();
        }
        return read.answer(found, arguments.words(), context);
    }

    private static KeyedGroup source(Bytes key, Bytes group, Context context) {
        KeyedGroup source = KeyedGroup.find(key, group, context);
        if (source == null) {
            throw new CommandError(Errors.noKeyOrGroup(key, group) + " in XREADGROUP with GROUP option");
        }
        return source;
    }

    private static StreamId parseId(Bytes word, Context context) {
        if (word.is("$") || (word.is("+") && !context.has(Quirk.NO_READ_LAST))) {
            throw new CommandError("ERR The " + word.keyword()
                    + " ID is meaningless in the context of XREADGROUP: you want to read the"
                    + " history of this consumer by specifying a proper ID, or use the > ID to get new messages. The "
                    + word.keyword() + " ID would just return an empty result set.");
        }
        if (word.is(">")) {
            return StreamId.MAX;
        }
        StreamId id = IdArguments.strict(word);
        context.markIf(Mark.DELIVERY_BY_MAXIMUM_ID, id.equals(StreamId.MAX));
        return id;
    }

    private boolean wantsNew() {
        return after.equals(StreamId.MAX);
    }

    private void serve(Bytes consumer, boolean claims, ReadBudget budget, List<Reply> found, Context context) {
        if (claims || !wantsNew()) {
            budget.meetPending();
        }
        if (context.assumeIf(UnconfirmedRule.READ_SKIPS_STREAM, !budget.admitsStream(source.key()))) {
            return;
        }
        if (!context.has(Quirk.IDLE_CONSUMER_UNSEEN)) {
            see(consumer, context);
        }
        List<Reply> rows = !wantsNew()
                ? history(see(consumer, context), budget, context)
                : claims ? claimedAndNew(consumer, budget, context) : newEntries(consumer, budget, row -> row, context);
        context.touchGroups(source.key(), !rows.isEmpty());
        if (budget.isListed()) {
            found.add(Replies.bulk(source.key()));
            found.add(new Reply.Array(rows));
        }
    }

    Consumer see(Bytes consumer, Context context) {
        return Claim.see(source, consumer, read.noAck() || !context.has(Quirk.IDLE_READER_UNSENT), context);
    }

    private List<Reply> claimedAndNew(Bytes consumer, ReadBudget budget, Context context) {
        List<Reply> rows = new ArrayList<>();
        StreamId previous = StreamId.MIN;
        for (PendingEntry record : source.group().claimOrder()) {
            Entry entry = source.stream().entries().get(record.id());
            if (entry == null) {
                context.mark(Mark.READ_CLAIM_DANGLING);
            } else if (record.idle(context.now()) < read.minIdle().getAsLong()) {
                context.mark(Mark.READ_CLAIM_TOO_FRESH);
            } else if (!budget.admits(withPast(entry.reply(), record.idle(context.now()), record.deliveryCount()))) {
                context.mark(Mark.READ_CLAIM_CUT_BY_COUNT);
            } else {
                context.markIf(Mark.READ_CLAIM_OUT_OF_ID_ORDER, record.id().isBelow(previous));
                previous = record.id();
                rows.add(claim(record, entry, consumer, context));
            }
        }
        List<Reply> fresh = newEntries(consumer, budget, row -> withPast(row, 0, 0), context);
        context.markIf(Mark.READ_CLAIM_THEN_NEW, !rows.isEmpty() && !fresh.isEmpty());
        rows.addAll(fresh);
        return rows;
    }

    /** Claimed entries stay pending even with NOACK, which applies only to new ones. */
    private Reply claim(PendingEntry record, Entry entry, Bytes consumer, Context context) {
        context.mark(record.isOwnerless() ? Mark.READ_CLAIM_OWNERLESS : Mark.READ_CLAIM_TAKEN);
        context.markIf(Mark.READ_CLAIM_NOACK, read.noAck());
        Claim claim = new Claim(source, consumer, context.now(), Claim.NO_RETRY_COUNT, false);
        return withPast(
                claim.take(entry, record.deliveryCount(), context), record.idle(context.now()), record.deliveryCount());
    }

    private static Reply withPast(Reply entry, long idle, long deliveryCount) {
        return Replies.array(
                entry.items().get(0), entry.items().get(1), Replies.integer(idle), Replies.integer(deliveryCount));
    }

    /** Delivers the entries that the group has not read. {@code row} makes an entry's part of the reply. */
    List<Reply> newEntries(Bytes consumer, ReadBudget budget, UnaryOperator<Reply> row, Context context) {
        StreamId before = source.group().position();
        List<Reply> entries = new ArrayList<>();
        for (Entry entry : source.stream().entries().tailMap(before, false).values()) {
            if (!budget.admits(row.apply(entry.reply()))) {
                break;
            }
            entries.add(row.apply(deliver(entry, see(consumer, context), before, context)));
        }
        if (!entries.isEmpty() && (read.noAck() || !context.has(Quirk.ENTRIES_READ_UNSENT))) {
            source.propagation(context).progress();
        }
        return entries;
    }

    private Reply deliver(Entry entry, Consumer consumer, StreamId before, Context context) {
        Group group = source.group();
        group.setEntriesRead(LagCounters.entriesReadAfter(entry.id(), source.stream(), group, context));
        source.stream().move(group, entry.id());
        if (read.noAck()) {
            context.mark(
                    group.pending().containsKey(entry.id()) ? Mark.DELIVERY_NOACK_STILL_PENDING : Mark.DELIVERY_NOACK);
        } else {
            context.markIf(Mark.OWNERLESS_DELIVERED_ANEW, group.isOwnerless(entry.id()));
            context.mark(group.pending().containsKey(entry.id()) ? Mark.DELIVERY_STILL_PENDING : Mark.DELIVERY_NEW);
            group.assign(PendingEntry.of(entry, consumer, context.now(), 1));
            group.setActiveTime(consumer, context.now());
            // The releases that have CLAIM propagate the new position only once, after the last entry.
            source.propagation(context).record(entry.id(), context.has(Feature.READ_CLAIM) ? before : entry.id());
        }
        return entry.reply();
    }

    private List<Reply> history(Consumer consumer, ReadBudget budget, Context context) {
        context.markIf(Mark.READ_CLAIM_IN_HISTORY, read.minIdle().isPresent());
        List<Reply> replies = new ArrayList<>();
        Map.Entry<StreamId, PendingEntry> next = consumer.pending().higherEntry(after);
        budget.list();
        context.mayTouch(source.key());
        for (; next != null; next = consumer.pending().higherEntry(next.getKey())) {
            PendingEntry record = next.getValue();
            Entry entry = source.stream().entries().get(record.id());
            Reply row = entry == null
                    ? Replies.array(record.idReply(), context.protocol().nilArray())
                    : entry.reply();
            if (!budget.admits(row)) {
                break;
            }
            replies.add(row);
            context.mark(entry == null ? Mark.HISTORY_DANGLING : Mark.HISTORY_LIVE);
            if (entry != null) {
                source.group()
                        .assign(PendingEntry.of(
                                entry, consumer, context.now(), Claim.raise(record.deliveryCount(), context)));
            }
        }
        return replies;
    }
}

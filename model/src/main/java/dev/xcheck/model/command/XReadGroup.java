package dev.xcheck.model.command;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.Consumer;
import dev.xcheck.model.state.Entry;
import dev.xcheck.model.state.Group;
import dev.xcheck.model.state.Mark;
import dev.xcheck.model.state.Pending;
import dev.xcheck.model.state.StreamId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/**
 * {@code XREADGROUP GROUP group consumer [COUNT count] [BLOCK milliseconds] [NOACK] STREAMS key [key ...] id|>
 * [id|> ...]}
 *
 * <p>An instance is the read of one key.
 *
 * @param after where the consumer's history starts; the maximum ID stands for {@code >}, as it does for a server
 */
record XReadGroup(Read read, KeyedGroup source, StreamId after) {
    static Reply run(Arguments arguments, Context context) {
        Read read = Read.parse(arguments, true, context.now());
        Read.Member member = read.member().orElseThrow(() -> new Refusal("ERR Missing GROUP option for XREADGROUP"));
        // Every key is validated before any is served.
        List<XReadGroup> parts = new ArrayList<>();
        for (int i = 0; i < read.keys().size(); i++) {
            parts.add(new XReadGroup(
                    read,
                    source(read.keys().get(i), member.group(), context),
                    parseId(read.ids().get(i))));
        }
        List<Reply> found = new ArrayList<>();
        for (XReadGroup part : parts) {
            part.serve(member.consumer(), found, context);
        }
        return read.answer(found, arguments.words(), context);
    }

    private static KeyedGroup source(Bytes key, Bytes group, Context context) {
        KeyedGroup source = KeyedGroup.find(key, group, context);
        if (source == null) {
            throw new Refusal(Errors.noKeyOrGroup(key, group) + " in XREADGROUP with GROUP option");
        }
        return source;
    }

    private static StreamId parseId(Bytes word) {
        if (word.is("$") || word.is("+")) {
            throw new Refusal("ERR The " + word.keyword()
                    + " ID is meaningless in the context of XREADGROUP: you want to read the"
                    + " history of this consumer by specifying a proper ID, or use the > ID to get new messages. The "
                    + word.keyword() + " ID would just return an empty result set.");
        }
        return word.is(">") ? StreamId.MAX : Ids.strict(word);
    }

    private void serve(Bytes consumerName, List<Reply> found, Context context) {
        Consumer consumer = source.group().see(consumerName, context.now());
        boolean wantsNew = after.equals(StreamId.MAX);
        Reply entries = wantsNew ? newEntries(consumer, context) : history(consumer, context);
        if (!wantsNew || !entries.items().isEmpty()) {
            found.add(Replies.bulk(source.key()));
            found.add(entries);
        }
    }

    private Reply newEntries(Consumer consumer, Context context) {
        Collection<Entry> unread = source.stream()
                .entries()
                .tailMap(source.group().position(), false)
                .values();
        return Replies.list(unread, read.count(), entry -> deliver(entry, consumer, context));
    }

    private Reply deliver(Entry entry, Consumer consumer, Context context) {
        Group group = source.group();
        group.setEntriesRead(Counters.entriesReadAfter(entry.id(), source.stream(), group, context));
        source.stream().move(group, entry.id());
        if (read.noAck()) {
            context.mark(Mark.DELIVERY_NOACK);
        } else {
            boolean wasPending = group.assign(Pending.of(entry, consumer, context.now(), 1));
            context.mark(wasPending ? Mark.DELIVERY_STILL_PENDING : Mark.DELIVERY_NEW);
            consumer.setActiveTime(context.now());
        }
        return entry.reply();
    }

    private Reply history(Consumer consumer, Context context) {
        List<Reply> replies = new ArrayList<>();
        Map.Entry<StreamId, Pending> next = consumer.pending().higherEntry(after);
        while (next != null && replies.size() < read.count()) {
            replies.add(deliverAgain(next.getValue(), consumer, context));
            next = consumer.pending().higherEntry(next.getKey());
        }
        return new Reply.Array(replies);
    }

    private Reply deliverAgain(Pending record, Consumer consumer, Context context) {
        Entry entry = source.stream().entries().get(record.id());
        if (entry == null) {
            context.mark(Mark.HISTORY_DANGLING);
            return Replies.array(record.idReply(), context.protocol().nilArray());
        }
        context.mark(Mark.HISTORY_LIVE);
        source.group().assign(Pending.of(entry, consumer, context.now(), Claim.raise(record.deliveryCount(), context)));
        return entry.reply();
    }
}

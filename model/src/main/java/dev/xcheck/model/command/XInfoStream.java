package dev.xcheck.model.command;

import dev.xcheck.model.profile.Feature;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.Consumer;
import dev.xcheck.model.state.Entry;
import dev.xcheck.model.state.Group;
import dev.xcheck.model.state.PendingEntry;
import dev.xcheck.model.state.Producers;
import dev.xcheck.model.state.RedisStream;
import dev.xcheck.model.state.StreamId;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code XINFO STREAM key [FULL [COUNT count]]} */
record XInfoStream(RedisStream stream, Context context) {
    private static final long DEFAULT_COUNT = 10;

    static Reply run(Arguments arguments, Context context) {
        XInfoStream info = new XInfoStream(context.existingStream(arguments.next()), context);
        return arguments.hasNext() ? info.full(parseCount(arguments)) : info.summary();
    }

    private static long parseCount(Arguments arguments) {
        boolean full = arguments.accept("FULL");
        if (full && !arguments.hasNext()) {
            return DEFAULT_COUNT;
        }
        if (!full || arguments.remaining() != 2 || !arguments.accept("COUNT")) {
            throw new CommandError(Errors.subcommandSyntax(arguments.words()));
        }
        long count = arguments.nextInteger();
        return count < 0 ? DEFAULT_COUNT : count == 0 ? Replies.ALL : count;
    }

    private Reply summary() {
        return header().put("groups", stream.groups().size())
                .put("first-entry", entryOrNil(stream.entries().firstEntry()))
                .put("last-entry", entryOrNil(stream.entries().lastEntry()))
                .reply();
    }

    private Reply entryOrNil(Map.@Nullable Entry<StreamId, Entry> entry) {
        return entry == null ? context.protocol().nilBulk() : entry.getValue().reply();
    }

    /** The count cuts the entries and each pending list, but not the groups or the consumers. */
    private Reply full(long count) {
        return header().put("entries", Replies.list(stream.entries().values(), count, Entry::reply))
                .put("groups", Replies.list(stream.groups().values(), group -> group(group, count)))
                .reply();
    }

    private InfoMap header() {
        InfoMap fields = new InfoMap(context)
                .put("length", stream.length())
                .put("radix-tree-keys", stream.nodes().size())
                .put("radix-tree-nodes", stream.radixNodes(context.server().profile()))
                .put("last-generated-id", stream.lastId().reply())
                .put("max-deleted-entry-id", stream.maxDeletedId().reply())
                .put("entries-added", stream.entriesAdded())
                .put("recorded-first-entry-id", stream.firstId().reply());
        if (context.has(Feature.IDMP)) {
            Producers producers = stream.producers();
            fields.put("idmp-duration", producers.duration())
                    .put("idmp-maxsize", producers.maxSize())
                    .put("pids-tracked", producers.producerCount())
                    .put("iids-tracked", producers.pairs().size())
                    .put("iids-added", producers.added())
                    .put("iids-duplicates", producers.duplicates());
        }
        return fields;
    }

    private Reply group(Group group, long count) {
        InfoMap fields = new InfoMap(context)
                .put("name", group.name())
                .putProgress(stream, group, context)
                .put("pel-count", group.pending().size());
        if (context.has(Feature.XNACK)) {
            fields.put(
                    "nacked-count",
                    group.pending().values().stream()
                            .filter(PendingEntry::isOwnerless)
                            .count());
        }
        return fields.put("pending", Replies.list(group.pending().values(), count, XInfoStream::rowWithOwner))
                .put("consumers", Replies.list(group.consumers().values(), consumer -> consumer(consumer, count)))
                .reply();
    }

    private Reply consumer(Consumer consumer, long count) {
        InfoMap fields = new InfoMap(context).put("name", consumer.name()).put("seen-time", consumer.seenTime());
        if (!context.has(Quirk.NO_ACTIVE_TIME)) {
            fields.put("active-time", consumer.activeTime());
        }
        return fields.put("pel-count", consumer.pending().size())
                .put("pending", Replies.list(consumer.pending().values(), count, XInfoStream::row))
                .reply();
    }

    private static Reply rowWithOwner(PendingEntry record) {
        return Replies.array(
                record.idReply(),
                record.ownerReply(),
                Replies.integer(record.deliveryTime()),
                Replies.integer(record.deliveryCount()));
    }

    private static Reply row(PendingEntry record) {
        return Replies.array(
                record.idReply(), Replies.integer(record.deliveryTime()), Replies.integer(record.deliveryCount()));
    }
}

package dev.xcheck.check.portable;

import dev.xcheck.model.Model;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.Consumer;
import dev.xcheck.model.state.GroupView;
import dev.xcheck.model.state.PendingEntry;
import dev.xcheck.model.state.StreamContents;
import dev.xcheck.model.state.StreamContents.ConsumerTimes;
import dev.xcheck.model.state.StreamContents.GroupContents;
import dev.xcheck.model.state.StreamId;
import dev.xcheck.model.state.StreamView;
import dev.xcheck.model.state.Value;
import dev.xcheck.script.ReplyPath;
import dev.xcheck.script.Trace;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;

/** What the queries after one step have shown of one key. Whatever they do not show stays as the model has it. */
record ShownState(Bytes key, List<Trace.Observation> observations, long now) {

    void adoptInto(Model model) {
        switch (ReplyForms.text(answer("TYPE", key)).chars()) {
            case "stream" -> model.adopt(key, stream(model.keyspace().streamOrEmpty(key)));
            case "none" -> model.adopt(key, Optional.empty());
            default -> model.adopt(key, Optional.of(new Value.Text(Bytes.EMPTY)));
        }
    }

    private StreamContents stream(StreamView own) {
        Reply info = answer("XINFO", "STREAM", key);
        List<GroupContents> groups = rows(answer("XINFO", "GROUPS", key))
                .orElseGet(() -> own.groups().keySet().stream()
                        .<Reply>map(name -> Reply.Array.of(new Reply.Bulk(Bytes.of("name")), new Reply.Bulk(name)))
                        .toList())
                .stream()
                .map(row -> group(row, Optional.ofNullable(own.groups().get(name(row)))))
                .toList();
        return new StreamContents(
                entries(own),
                id(info, "last-generated-id").orElse(own.lastId()),
                id(info, "max-deleted-entry-id").orElse(own.maxDeletedId()),
                number(info, "entries-added").orElse(own.entriesAdded()),
                groups);
    }

    private NavigableMap<StreamId, List<Bytes>> entries(StreamView own) {
        NavigableMap<StreamId, List<Bytes>> entries = new TreeMap<>();
        for (Reply row : rows(answer("XRANGE", key))
                .orElseGet(() -> own.entries().values().stream()
                        .map(entry -> entry.reply())
                        .toList())) {
            if (row.items().size() == 2 && row.items().get(1).items().size() % 2 == 0) {
                ReplyForms.id(row.items().get(0))
                        .ifPresent(id -> entries.put(
                                id,
                                row.items().get(1).items().stream()
                                        .map(ReplyForms::text)
                                        .toList()));
            }
        }
        return entries;
    }

    private GroupContents group(Reply row, Optional<GroupView> own) {
        Bytes name = name(row);
        OptionalLong entriesRead = ReplyPath.field(row, "entries-read")
                .map(read -> read instanceof Reply.Int count ? OptionalLong.of(count.value()) : OptionalLong.empty())
                .or(() -> own.map(GroupView::entriesRead))
                .orElse(OptionalLong.empty());
        List<ConsumerTimes> consumers = own.stream()
                .flatMap(group -> group.consumers().values().stream())
                .map(consumer -> new ConsumerTimes(consumer.name(), consumer.seenTime(), consumer.activeTime()))
                .toList();
        List<PendingEntry> pending =
                own.stream().flatMap(group -> group.claimOrder().stream()).toList();
        return new GroupContents(
                name,
                id(row, "last-delivered-id")
                        .or(() -> own.map(GroupView::position))
                        .orElse(StreamId.MIN),
                entriesRead,
                rows(answer("XINFO", "CONSUMERS", key, name))
                        .map(rows -> rows.stream().map(this::consumer).toList())
                        .orElse(consumers),
                rows(answer("XPENDING", key, name))
                        .filter(rows ->
                                rows.stream().allMatch(record -> record.items().size() == 4))
                        .map(rows -> rows.stream()
                                .flatMap(record -> record(record.items(), own).stream())
                                .toList())
                        .orElse(pending));
    }

    private ConsumerTimes consumer(Reply row) {
        long inactive = number(row, "inactive").orElse(Consumer.NEVER);
        return new ConsumerTimes(
                name(row), now - number(row, "idle").orElse(0L), inactive < 0 ? Consumer.NEVER : now - inactive);
    }

    private Optional<PendingEntry> record(List<Reply> row, Optional<GroupView> own) {
        Bytes owner = ReplyForms.text(row.get(1));
        long count = number(row.get(3)).orElse(1L);
        return ReplyForms.id(row.get(0))
                .map(id -> owner.equals(Bytes.EMPTY)
                                && own.filter(group -> group.isOwnerless(id)).isPresent()
                        ? PendingEntry.ownerless(id, count)
                        : new PendingEntry(
                                id, id.reply(), owner, now - number(row.get(2)).orElse(0L), count));
    }

    /** The answer to the query that starts with these words; nil if none does. */
    private Reply answer(Object... start) {
        List<Bytes> words = Bytes.list(start);
        return observations.stream()
                .filter(observation -> Collections.indexOfSubList(observation.query(), words) == 0)
                .findFirst()
                .map(Trace.Observation::reply)
                .orElse(Reply.Nil.BULK);
    }

    private static Optional<List<Reply>> rows(Reply list) {
        return Optional.of(list).filter(Reply.Array.class::isInstance).map(Reply::items);
    }

    private static Bytes name(Reply row) {
        return ReplyPath.field(row, "name").map(ReplyForms::text).orElse(Bytes.EMPTY);
    }

    private static Optional<StreamId> id(Reply map, String field) {
        return ReplyPath.field(map, field).flatMap(ReplyForms::id);
    }

    private static Optional<Long> number(Reply map, String field) {
        return ReplyPath.field(map, field).flatMap(ShownState::number);
    }

    private static Optional<Long> number(Reply reply) {
        return reply instanceof Reply.Int number ? Optional.of(number.value()) : Optional.empty();
    }
}

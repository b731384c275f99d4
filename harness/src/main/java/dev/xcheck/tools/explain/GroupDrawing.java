package dev.xcheck.tools.explain;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.GroupView;
import dev.xcheck.model.state.PendingEntry;
import dev.xcheck.model.state.StreamId;
import dev.xcheck.model.state.StreamView;
import dev.xcheck.script.ModelRunner;
import dev.xcheck.script.ReplyPath;
import java.util.List;
import java.util.Optional;

/** A group with its consumers and its pending list. */
record GroupDrawing(
        String name,
        String change,
        List<LabelledValue> facts,
        List<AbridgedItem<Member>> consumers,
        List<AbridgedItem<Row>> pending) {
    private static final String UNKNOWN = "nil";

    record Member(String name, String change, long owned) {}

    /** A pending record. It dangles if its entry is gone, and has no idle time if XNACK has released it. */
    record Row(
            String id,
            String change,
            String owner,
            String deliveries,
            long idle,
            boolean aged,
            boolean dangling,
            boolean released) {}

    static boolean isTouched(Diff<Bytes, GroupView> group) {
        return group.isAdded()
                || group.isRemoved()
                || group.differsIn(GroupView::position)
                || group.differsIn(GroupView::pending);
    }

    static GroupDrawing of(Diff<Bytes, GroupView> group, Diff<Bytes, StreamView> stream, StepState state) {
        Diff<Bytes, ModelRunner> servers = new Diff<>(
                group.key(), group.isAdded() ? null : state.before(), group.isRemoved() ? null : state.after());
        return new GroupDrawing(
                Abbreviations.word(group.key()),
                group.change(),
                List.of(
                        LabelledValue.of("position", group, GroupView::position),
                        LabelledValue.of(
                                "entries read",
                                group,
                                some -> some.entriesRead().isPresent()
                                        ? some.entriesRead().getAsLong()
                                        : UNKNOWN),
                        LabelledValue.of(
                                "lag", servers, server -> lag(server, stream.key(), group.key(), state.now()))),
                AbridgedItem.some(
                        group.within(GroupView::consumers),
                        KeyDrawing.MOST_ROWS,
                        consumer -> !consumer.change().isEmpty(),
                        consumer -> new Member(
                                Abbreviations.word(consumer.key()),
                                consumer.change(),
                                consumer.latest().pending().size())),
                AbridgedItem.some(
                        group.within(GroupView::pending),
                        KeyDrawing.MOST_ROWS,
                        record -> !change(record).isEmpty(),
                        record -> row(record, stream.latest(), state)));
    }

    /** As XINFO gives it, since the model stores no lag. */
    private static String lag(ModelRunner server, Bytes key, Bytes group, long now) {
        return server.read(List.of(Bytes.of("XINFO"), Bytes.of("GROUPS"), key), now).items().stream()
                .filter(info -> ReplyPath.field(info, "name").equals(Optional.of(new Reply.Bulk(group))))
                .flatMap(info -> ReplyPath.field(info, "lag").stream())
                .map(lag -> lag instanceof Reply.Int number ? Long.toString(number.value()) : UNKNOWN)
                .findFirst()
                .orElse(UNKNOWN);
    }

    private static String change(Diff<StreamId, PendingEntry> record) {
        return record.differsIn(whole -> whole) ? "changed" : record.change();
    }

    private static Row row(Diff<StreamId, PendingEntry> record, StreamView stream, StepState state) {
        PendingEntry latest = record.latest();
        return new Row(
                record.key().toString(),
                change(record),
                Abbreviations.owner(latest),
                latest.deliveryCount() == Long.MAX_VALUE ? "maximum" : Long.toString(latest.deliveryCount()),
                latest.idle(state.now()),
                state.elapsed() > 0 && !latest.isOwnerless(),
                !record.isRemoved() && !stream.entries().containsKey(record.key()),
                latest.isOwnerless());
    }
}

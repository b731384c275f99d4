package dev.xcheck.tools.explain;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.Entry;
import dev.xcheck.model.state.GroupView;
import dev.xcheck.model.state.Node;
import dev.xcheck.model.state.NodeLimits;
import dev.xcheck.model.state.PendingEntry;
import dev.xcheck.model.state.StreamId;
import dev.xcheck.model.state.StreamView;
import dev.xcheck.model.state.Value;
import dev.xcheck.text.TextFormat;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;

/** What a step changed under one key, in sentences. */
final class ChangeSentences {
    private final List<String> lines = new ArrayList<>();

    private ChangeSentences() {}

    static List<String> ofLimits(StepState state) {
        NodeLimits now = state.after().model().keyspace().limits();
        return now.equals(state.before().model().keyspace().limits())
                ? List.of()
                : List.of("The node limits are now " + now.maxEntries() + " entries and " + now.maxBytes() + " bytes.");
    }

    static List<String> ofClock(StepState state) {
        if (state.elapsed() == 0) {
            return List.of();
        }
        long aged = state.after()
                .model()
                .streams()
                .flatMap(stream -> stream.groups().values().stream())
                .flatMap(group -> group.pending().values().stream())
                .filter(record -> !record.isOwnerless())
                .count();
        String moved = String.format(Locale.ROOT, "The clock moves on by %,d ms", state.elapsed());
        return List.of(
                aged == 0
                        ? moved + "."
                        : moved + ", and so does the idle time of " + TextFormat.count(aged, "pending record") + ".");
    }

    static List<String> of(Diff<Bytes, Value> key) {
        String name = Abbreviations.word(key.key());
        if (key.isRemoved()) {
            return List.of("Key " + name + " is gone.");
        }
        if (key.latest() instanceof Value.Text) {
            return key.latest().equals(key.before()) ? List.of() : List.of("Key " + name + " holds a new string.");
        }
        ChangeSentences changes = new ChangeSentences();
        changes.tellOfStream("Stream " + name, StepState.streams(key));
        return changes.lines;
    }

    private void tellOfStream(String subject, Diff<Bytes, StreamView> stream) {
        List<Diff<StreamId, Entry>> entries = stream.within(StreamView::entries);
        List<Diff<StreamId, Node>> nodes = stream.within(StreamView::nodes);
        tellIf(stream.isAdded(), subject + " is new");
        tell(subject + " gains ", Diff.keys(entries, Diff::isAdded), "");
        tell(subject + " loses ", Diff.keys(entries, Diff::isRemoved), "");
        tell(subject + " has other fields in ", Diff.keys(entries, entry -> entry.differsIn(Entry::fields)), "");
        tell(subject + " opens node ", Diff.keys(nodes, Diff::isAdded), "");
        tell(subject + " frees node ", Diff.keys(nodes, Diff::isRemoved), "");
        if (lines.isEmpty()) {
            tellIf(
                    stream.differsIn(StreamView::lastId),
                    subject + " has the last ID " + stream.latest().lastId());
            tellIf(stream.differsIn(StreamView::entriesAdded), subject + " has a new count of entries added");
            tellIf(stream.differsIn(StreamView::maxDeletedId), subject + " has a new largest deleted ID");
        }
        tellOfProducers(subject, stream);
        List<Diff<Bytes, GroupView>> groups = stream.within(StreamView::groups);
        groups.forEach(this::tellOfGroup);
    }

    private void tellOfProducers(String subject, Diff<Bytes, StreamView> stream) {
        var pairs = stream.within(ProducersDrawing::memories);
        int learnt = Diff.keys(pairs, Diff::isAdded).size();
        int forgotten = Diff.keys(pairs, Diff::isRemoved).size();
        tellIf(learnt > 0, subject + " remembers " + TextFormat.count(learnt, "more idempotent ID"));
        tellIf(forgotten > 0, subject + " forgets " + TextFormat.count(forgotten, "idempotent ID"));
        tellIf(stream.differsIn(some -> some.producers().duplicates()), subject + " counts a duplicate");
        tellIf(
                stream.differsIn(some ->
                        List.of(some.producers().duration(), some.producers().maxSize())),
                subject + " has new limits for idempotent IDs");
    }

    private void tellOfGroup(Diff<Bytes, GroupView> group) {
        String subject = "Group " + Abbreviations.word(group.key());
        if (group.isRemoved()) {
            lines.add(subject + " is gone.");
            return;
        }
        boolean moved = group.differsIn(GroupView::position);
        tellIf(group.isAdded(), subject + " is new, at " + group.latest().position());
        tellIf(moved, subject + " moves to " + group.latest().position());
        tellIf(!moved && group.differsIn(GroupView::entriesRead), subject + " has a new count of entries read");
        for (var consumer : group.within(GroupView::consumers)) {
            if (consumer.isAdded() || consumer.isRemoved()) {
                lines.add(subject + (consumer.isAdded() ? " gains" : " loses") + " consumer "
                        + Abbreviations.word(consumer.key()) + ".");
            }
        }
        tellOfPending(subject, group.within(GroupView::pending));
    }

    private void tellOfPending(String subject, List<Diff<StreamId, PendingEntry>> pending) {
        tell(subject + " now has ", Diff.keys(pending, Diff::isAdded), " pending");
        tell(subject + " no longer has ", Diff.keys(pending, Diff::isRemoved), " pending");
        pending.stream()
                .filter(record -> record.differsIn(PendingEntry::ownerReply))
                .collect(groupingBy(
                        record -> Abbreviations.owner(record.latest()),
                        LinkedHashMap::new,
                        mapping(Diff::key, toList())))
                .forEach((owner, ids) -> tell(subject + " passes ", ids, " to " + owner));
        tell(
                subject + " updates its pending record of ",
                Diff.keys(
                        pending,
                        record -> record.differsIn(whole -> whole) && !record.differsIn(PendingEntry::ownerReply)),
                "");
    }

    private void tell(String start, List<StreamId> ids, String end) {
        tellIf(!ids.isEmpty(), start + Abbreviations.ids(ids) + end);
    }

    private void tellIf(boolean happened, String sentence) {
        if (happened) {
            lines.add(sentence + ".");
        }
    }
}

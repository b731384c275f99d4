package dev.xcheck.tools.explain;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.GroupView;
import dev.xcheck.model.state.RemovalDecision;
import dev.xcheck.model.state.RemovalListener;
import dev.xcheck.model.state.StreamId;
import dev.xcheck.model.state.StreamView;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Turns the model's {@link RemovalDecision}s in one step into sentences. */
final class RemovalReasons implements RemovalListener {
    private static final String KEPT = "kept";

    /** IDs that were decided one after another, with one outcome for one reason. */
    record Decision(String ids, String outcome, String reason) {}

    private record Run(List<StreamId> ids, String outcome, String reason) {}

    private record Place(StreamView stream, StreamId id) {}

    private final List<Run> runs = new ArrayList<>();
    private final Set<Place> held = new HashSet<>();

    /** The policy's decision about the entry that is removed next. */
    private String leave = "";

    @Override
    public void decided(StreamView stream, StreamId id, RemovalDecision decision) {
        boolean live = stream.entries().containsKey(id);
        switch (decision) {
            case NO_GROUPS -> leave = live ? "; no group needs it, as there is none" : "";
            case ACKNOWLEDGED -> leave = live ? "; every group has read it, and none has it pending" : "";
            case RELEASED ->
                leave = stream.isPending(id) ? "; DELREF drops its pending record in " + pendingIn(stream, id) : "";
            case DELETED -> remove(stream, id, "deleted", "the command names it");
            case TRIMMED -> remove(stream, id, "trimmed", "beyond the threshold");
            case ABSENT -> {
                add(List.of(id), "absent", "there is no such entry" + leave);
                leave = "";
            }
            case NOT_PENDING -> hold(stream, id, "not pending in the group that the command names");
            case PENDING -> hold(stream, id, "pending in " + pendingIn(stream, id));
            case UNREACHED ->
                hold(
                        stream,
                        id,
                        "not yet read by "
                                + groups(stream, group -> group.position().isBelow(id)));
            case UNREACHED_BY_DESTROYED_GROUP ->
                hold(stream, id, "not read by a group that has since been destroyed (a defect)");
            case WITHIN_THRESHOLD -> spare(stream, id, "within the threshold");
            case PAST_LIMIT -> spare(stream, id, "node " + id + " would take the trim past its LIMIT");
            case NODE_NOT_SURPLUS ->
                spare(stream, id, "~ removes only whole nodes, and not all of node " + id + " is beyond the threshold");
            case PAST_BOUNDARY ->
                spare(stream, id, "a trim ends with the first node that is not wholly beyond the threshold");
            case APPROXIMATE_TRIM_SKIPPED -> spare(stream, id, "a ~ trim with DELREF or ACKED does nothing (a defect)");
        }
    }

    private void remove(StreamView stream, StreamId id, String outcome, String reason) {
        String dangling =
                stream.isPending(id) ? "; its pending record in " + pendingIn(stream, id) + " is left dangling" : "";
        add(List.of(id), outcome, reason + leave + dangling);
        leave = "";
    }

    private void hold(StreamView stream, StreamId id, String reason) {
        held.add(new Place(stream, id));
        boolean live = stream.entries().containsKey(id);
        add(List.of(id), live ? KEPT : "absent", live ? reason : "there is no such entry; the ID is " + reason);
    }

    private void spare(StreamView stream, StreamId first, String reason) {
        add(stream.entries().tailMap(first, true).keySet(), KEPT, reason);
    }

    private void add(Collection<StreamId> ids, String outcome, String reason) {
        Run last = runs.isEmpty() ? null : runs.get(runs.size() - 1);
        if (last != null && last.outcome().equals(outcome) && last.reason().equals(reason)) {
            last.ids().addAll(ids);
        } else if (!ids.isEmpty()) {
            runs.add(new Run(new ArrayList<>(ids), outcome, reason));
        }
    }

    private static String pendingIn(StreamView stream, StreamId id) {
        return groups(stream, group -> group.pending().containsKey(id));
    }

    private static String groups(StreamView stream, Predicate<GroupView> wanted) {
        List<Bytes> names = stream.groups().values().stream()
                .filter(wanted)
                .map(GroupView::name)
                .toList();
        return (names.size() == 1 ? "group " : "groups ") + Abbreviations.words(names, ", ");
    }

    List<AbridgedItem<Decision>> decisions() {
        return AbridgedItem.some(
                runs,
                KeyDrawing.MOST_ROWS,
                run -> false,
                run -> new Decision(Abbreviations.ids(run.ids()), run.outcome(), run.reason()));
    }

    /** Whether the step would have removed the entry, but for a group. */
    boolean wasHeld(StreamView stream, StreamId id) {
        return held.contains(new Place(stream, id));
    }
}

package dev.xcheck.model.command;

import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.state.Mark;
import dev.xcheck.model.state.Node;
import dev.xcheck.model.state.RedisStream;
import dev.xcheck.model.state.StreamId;
import java.util.Map;
import java.util.NavigableSet;

/**
 * A trim works from the oldest node: through the surplus nodes, and at most into the first that is not surplus.
 *
 * @param limit how many live entries it may remove, judged node by node
 */
record Trim(Threshold threshold, boolean approximate, long limit, Policy policy) {
    /** Returns the number of entries removed. */
    long apply(RedisStream stream, Context context) {
        long removed = 0;
        Map.Entry<StreamId, Node> next = stream.nodes().firstEntry();
        while (next != null && !threshold.isMet(stream)) {
            Node node = next.getValue();
            if (removed + node.live().size() > limit) {
                context.mark(Mark.TRIM_STOPPED_BY_LIMIT);
                break;
            }
            boolean surplus = threshold.isSurplus(node, stream);
            context.mark(cell(surplus));
            if (stopsBefore(surplus, context)) {
                break;
            }
            removed += thin(node, stream, context);
            if (node.live().isEmpty()) {
                context.mark(surplus ? Mark.NODE_FREED_BY_TRIM : Mark.NODE_EMPTIED_AND_KEPT);
                if (surplus) {
                    stream.free(node);
                }
            }
            next = surplus ? stream.nodes().higherEntry(node.key()) : null;
        }
        return removed;
    }

    /** {@code ~} spares a node that is not surplus only under KEEPREF; the other policies go entry by entry anyway. */
    private boolean stopsBefore(boolean surplus, Context context) {
        return approximate && (policy == Policy.KEEPREF ? !surplus : context.has(Quirk.APPROX_ACKED_NOOP));
    }

    /** Removes the node's entries, oldest first, as far as the threshold and the policy allow. */
    private int thin(Node node, RedisStream stream, Context context) {
        NavigableSet<StreamId> live = node.live();
        int before = live.size();
        for (StreamId id = live.ceiling(StreamId.MIN);
                id != null && !threshold.spares(id, stream);
                id = live.higher(id)) {
            if (policy == Policy.ACKED && References.isReferenced(stream, id, context)) {
                context.mark(Mark.TRIM_SKIPPED_REFERENCED);
                continue;
            }
            if (policy == Policy.DELREF && stream.releaseEverywhere(id)) {
                context.mark(Mark.TRIM_RELEASED_PENDING);
            }
            stream.evict(id);
        }
        return before - live.size();
    }

    private Mark cell(boolean surplus) {
        if (approximate) {
            return surplus
                    ? policy.pick(
                            Mark.TRIM_APPROX_KEEPREF_SURPLUS,
                            Mark.TRIM_APPROX_DELREF_SURPLUS,
                            Mark.TRIM_APPROX_ACKED_SURPLUS)
                    : policy.pick(
                            Mark.TRIM_APPROX_KEEPREF_BOUNDARY,
                            Mark.TRIM_APPROX_DELREF_BOUNDARY,
                            Mark.TRIM_APPROX_ACKED_BOUNDARY);
        }
        return surplus
                ? policy.pick(
                        Mark.TRIM_EXACT_KEEPREF_SURPLUS, Mark.TRIM_EXACT_DELREF_SURPLUS, Mark.TRIM_EXACT_ACKED_SURPLUS)
                : policy.pick(
                        Mark.TRIM_EXACT_KEEPREF_BOUNDARY,
                        Mark.TRIM_EXACT_DELREF_BOUNDARY,
                        Mark.TRIM_EXACT_ACKED_BOUNDARY);
    }
}

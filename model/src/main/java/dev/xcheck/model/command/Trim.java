package dev.xcheck.model.command;

import dev.xcheck.model.coverage.Mark;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.DeletePolicy;
import dev.xcheck.model.state.Node;
import dev.xcheck.model.state.RedisStream;
import dev.xcheck.model.state.RemovalDecision;
import dev.xcheck.model.state.StreamId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;

/**
 * A trim. It works from the oldest node, through those that lie wholly beyond the threshold (the surplus nodes), and at
 * most into the next.
 *
 * @param limit how many live entries it may remove, judged node by node
 * @param limitOption the LIMIT that the command has given, if any
 */
record Trim(TrimThreshold threshold, boolean approximate, long limit, List<Bytes> limitOption, DeletePolicy policy) {
    /**
     * What a trim has done.
     *
     * @param changed whether there is anything to propagate
     * @param options the options that make a replica do the same
     */
    record Result(long removed, boolean changed, List<Bytes> options) {}

    Result apply(RedisStream stream, Context context) {
        boolean layoutCounts = !context.has(Quirk.EMPTIED_NODE_UNSENT) && stream.hasEmptiedNode();
        int nodes = stream.nodes().size();
        long removed = remove(stream, context);
        List<Bytes> options = new ArrayList<>();
        if (!approximate) {
            options.addAll(threshold.words("="));
        } else if (!layoutCounts && isSentAsExact(context)) {
            options.addAll(threshold.reachedBy(stream).words("="));
            options.addAll(context.has(Quirk.EXACT_TRIM_KEEPS_LIMIT) ? limitOption : List.of());
        } else {
            options.addAll(threshold.words("~"));
            options.addAll(Bytes.list("LIMIT", limit));
        }
        if (policy != DeletePolicy.KEEPREF) {
            options.add(Bytes.of(policy.name()));
        }
        return new Result(
                removed, removed > 0 || (layoutCounts && stream.nodes().size() < nodes), options);
    }

    /** Whether it is propagated with {@code =}: the same trim only for whole nodes, or a prefix under MAXLEN. */
    private boolean isSentAsExact(Context context) {
        if (policy == DeletePolicy.KEEPREF || context.has(Quirk.APPROX_ACKED_NOOP)) {
            return true;
        }
        return threshold instanceof TrimThreshold.MinId
                ? context.has(Quirk.APPROX_MINID_MISSENT)
                : policy == DeletePolicy.DELREF || context.has(Quirk.APPROX_MAXLEN_MISSENT);
    }

    /** Returns the number of entries removed. */
    private long remove(RedisStream stream, Context context) {
        long removed = 0;
        Map.Entry<StreamId, Node> next = stream.nodes().firstEntry();
        while (next != null) {
            Node node = next.getValue();
            if (threshold.isMet(stream)) {
                context.decide(stream, node.key(), RemovalDecision.WITHIN_THRESHOLD);
                break;
            }
            if (removed + node.live().size() > limit) {
                context.mark(Mark.TRIM_STOPPED_BY_LIMIT);
                context.decide(stream, node.key(), RemovalDecision.PAST_LIMIT);
                break;
            }
            boolean surplus = threshold.isSurplus(node, stream);
            context.mark(Mark.of("TRIM", approximate ? "APPROX" : "EXACT", policy, surplus ? "SURPLUS" : "BOUNDARY"));
            context.markIf(Mark.TRIM_LIMIT_MET_EXACTLY, removed + node.live().size() == limit);
            if (stopsBefore(surplus, context)) {
                RemovalDecision why = policy == DeletePolicy.KEEPREF
                        ? RemovalDecision.NODE_NOT_SURPLUS
                        : RemovalDecision.APPROXIMATE_TRIM_SKIPPED;
                context.decide(stream, node.key(), why);
                break;
            }
            context.coverage().trimming(policy, stream, removed);
            removed += thin(node, surplus, stream, context);
            if (node.live().isEmpty()) {
                context.mark(surplus ? Mark.NODE_FREED_BY_TRIM : Mark.NODE_EMPTIED_AND_KEPT);
                if (surplus || !context.has(Quirk.EMPTIED_NODE_KEPT)) {
                    stream.free(node);
                }
            }
            next = surplus ? stream.nodes().higherEntry(node.key()) : null;
        }
        return removed;
    }

    /** {@code ~} spares a node that is not surplus only under KEEPREF; the other policies go entry by entry anyway. */
    private boolean stopsBefore(boolean surplus, Context context) {
        return approximate && (policy == DeletePolicy.KEEPREF ? !surplus : context.has(Quirk.APPROX_ACKED_NOOP));
    }

    /** Removes the node's entries, oldest first, as far as the threshold and the policy allow. */
    private int thin(Node node, boolean surplus, RedisStream stream, Context context) {
        NavigableSet<StreamId> live = node.live();
        int before = live.size();
        StreamId id = live.ceiling(StreamId.MIN);
        for (; id != null && !threshold.spares(id, stream); id = live.higher(id)) {
            if (policy == DeletePolicy.ACKED && GroupReferences.isReferenced(stream, id, null, context)) {
                context.mark(Mark.TRIM_SKIPPED_REFERENCED);
                continue;
            }
            if (policy == DeletePolicy.DELREF) {
                context.markIf(Mark.TRIM_RELEASED_PENDING, stream.isPending(id));
                GroupReferences.release(stream, id, context);
            }
            context.decide(stream, id, RemovalDecision.TRIMMED);
            stream.evict(id);
        }
        if (id != null) {
            context.decide(stream, id, RemovalDecision.WITHIN_THRESHOLD);
        } else if (!surplus) {
            StreamId later = stream.nodes().higherKey(node.key());
            if (later != null) {
                context.decide(stream, later, RemovalDecision.PAST_BOUNDARY);
            }
        }
        return before - live.size();
    }
}

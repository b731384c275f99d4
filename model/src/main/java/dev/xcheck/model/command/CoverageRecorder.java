package dev.xcheck.model.command;

import dev.xcheck.model.state.Group;
import dev.xcheck.model.state.Mark;
import dev.xcheck.model.state.Node;
import dev.xcheck.model.state.PendingEntry;
import dev.xcheck.model.state.RedisStream;
import dev.xcheck.model.state.StreamId;
import java.util.OptionalLong;
import java.util.function.Predicate;

/** Notes where a rule meets a state that the rule itself has no cause to look at. It decides nothing. */
record CoverageRecorder(Context context) {
    private static final int MANY_GROUPS = 3;
    /** Past this, a server may move a list of IDs from its stack to its heap. */
    static final int SHORT_LIST = 8;

    void decided(RedisStream stream, StreamId id, RemovalDecision decision) {
        boolean many = stream.groups().size() >= MANY_GROUPS;
        switch (decision) {
            case TRIMMED -> {
                note(Mark.TRIM_LEFT_HOLE, id.isAbove(stream.firstId()));
                note(Mark.TRIM_LEFT_DANGLING, stream.isPending(id));
            }
            case DELETED -> {
                context.mark(id.equals(stream.maxDeletedId()) ? Mark.MAX_DELETED_RAISED : Mark.MAX_DELETED_KEPT);
                note(Mark.DELETED_FIRST_ENTRY, id.isBelow(stream.firstId()));
                note(Mark.DELETED_LAST_ID, id.equals(stream.lastId()));
                note(Mark.DELETED_AT_POSITION, groups(stream, group -> id.equals(group.position())) > 0);
            }
            case RELEASED -> {
                int holders = holders(stream, id);
                note(Mark.DELREF_IN_TWO_GROUPS, holders == 2);
                note(Mark.DELREF_IN_THREE_GROUPS, holders >= MANY_GROUPS);
                note(Mark.DELREF_DANGLING_IN_SEVERAL_GROUPS, holders > 1 && isGone(stream, id));
            }
            case PENDING -> {
                note(Mark.REFERENCE_PENDING_IN_ONE_OF_THREE, many && holders(stream, id) == 1);
                note(Mark.REFERENCE_PENDING_AND_DANGLING, isGone(stream, id));
            }
            case UNREACHED ->
                note(
                        Mark.REFERENCE_UNREACHED_BY_ONE_OF_THREE,
                        many && groups(stream, group -> id.isAbove(group.position())) == 1);
            case ACKNOWLEDGED -> {
                note(Mark.REFERENCE_NONE_OF_THREE, many);
                note(Mark.REFERENCE_NONE_AT_LOWEST_POSITION, id.equals(stream.lowestPosition()));
            }
            default -> {}
        }
    }

    /** A trim has removed entries from one node, and goes on to another. */
    void trimCrossed(DeletePolicy policy, RedisStream stream) {
        context.mark(policy.pick(
                Mark.TRIM_KEEPREF_ACROSS_NODES, Mark.TRIM_DELREF_ACROSS_NODES, Mark.TRIM_ACKED_ACROSS_NODES));
        if (stream.groups().size() >= MANY_GROUPS && hasDangling(stream)) {
            context.mark(policy.pick(
                    Mark.TRIM_KEEPREF_ACROSS_NODES_DANGLING_THREE_GROUPS,
                    Mark.TRIM_DELREF_ACROSS_NODES_DANGLING_THREE_GROUPS,
                    Mark.TRIM_ACKED_ACROSS_NODES_DANGLING_THREE_GROUPS));
        }
    }

    /** XSETID is about to set these markers. */
    void settingMarkers(RedisStream stream, StreamId lastId, StreamId maxDeletedId, OptionalLong entriesAdded) {
        note(Mark.XSETID_LOWERED_LAST_ID, lastId.isBelow(stream.lastId()));
        note(Mark.XSETID_RAISED_MAX_DELETED, maxDeletedId.isAbove(stream.maxDeletedId()));
        note(
                Mark.XSETID_LOWERED_MAX_DELETED,
                maxDeletedId.isAbove(StreamId.MIN) && maxDeletedId.isBelow(stream.maxDeletedId()));
        note(Mark.XSETID_SET_ENTRIES_ADDED, entriesAdded.isPresent());
    }

    /** XADD has added an entry after this last ID, and trimmed. */
    void added(RedisStream stream, StreamId before, boolean automatic) {
        StreamId id = stream.lastId();
        note(Mark.XADD_AFTER_FUTURE_ID, automatic && id.ms() != context.now());
        note(Mark.XADD_CARRIED_INTO_MS, automatic && before.seq() == StreamId.FULL && id.ms() == before.ms() + 1);
        note(Mark.XADD_TOOK_LAST_POSSIBLE_ID, id.equals(StreamId.MAX));
        note(Mark.XADD_TRIMMED_OWN_ENTRY, isGone(stream, id));
    }

    void listed(int ids) {
        note(Mark.LONG_ID_LIST, ids > SHORT_LIST);
    }

    /** A record is tested against a minimum idle time. */
    void testing(PendingEntry record, long minIdle) {
        note(Mark.IDLE_AT_THRESHOLD, minIdle > 1 && record.idle(context.now()) == minIdle);
        note(Mark.IDLE_ONE_SHORT, minIdle > 1 && record.idle(context.now()) == minIdle - 1);
    }

    /** A claim is about to take the entry. */
    void claiming(Claim claim, StreamId id) {
        PendingEntry record = claim.group().pending().get(id);
        note(Mark.CLAIM_FROM_ITSELF, record != null && claim.consumer().equals(record.owner()));
        note(Mark.CLAIM_ABOVE_POSITION, id.isAbove(claim.group().position()));
        note(Mark.CLAIM_SET_COUNT, claim.retryCount() >= 0);
        note(Mark.CLAIM_JUSTID, claim.justId());
    }

    /** The stream is copied, restored or reloaded. */
    void copying(RedisStream stream) {
        note(Mark.COPIED_EMPTY_STREAM, stream.length() == 0);
        note(Mark.COPIED_DANGLING, hasDangling(stream));
        for (Node node : stream.nodes().values()) {
            note(Mark.COPIED_TOMBSTONES, !node.tombstones().isEmpty());
        }
        for (Group group : stream.groups().values()) {
            note(
                    Mark.COPIED_IDLE_CONSUMER,
                    group.consumers().values().stream()
                            .anyMatch(consumer -> consumer.pending().isEmpty()));
            note(
                    Mark.COPIED_PENDING_IN_SEVERAL_GROUPS,
                    group.pending().keySet().stream().anyMatch(id -> holders(stream, id) > 1));
        }
    }

    private void note(Mark mark, boolean met) {
        if (met) {
            context.mark(mark);
        }
    }

    private static boolean isGone(RedisStream stream, StreamId id) {
        return !stream.entries().containsKey(id);
    }

    private static boolean hasDangling(RedisStream stream) {
        return groups(stream, group -> group.pending().keySet().stream().anyMatch(id -> isGone(stream, id))) > 0;
    }

    private static int holders(RedisStream stream, StreamId id) {
        return groups(stream, group -> group.pending().containsKey(id));
    }

    private static int groups(RedisStream stream, Predicate<Group> test) {
        int count = 0;
        for (Group group : stream.groups().values()) {
            count += test.test(group) ? 1 : 0;
        }
        return count;
    }
}

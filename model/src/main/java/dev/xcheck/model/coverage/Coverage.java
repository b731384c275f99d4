package dev.xcheck.model.coverage;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.DeletePolicy;
import dev.xcheck.model.state.Entry;
import dev.xcheck.model.state.Group;
import dev.xcheck.model.state.Node;
import dev.xcheck.model.state.PendingEntry;
import dev.xcheck.model.state.ProducersView;
import dev.xcheck.model.state.RedisStream;
import dev.xcheck.model.state.RemovalDecision;
import dev.xcheck.model.state.StreamId;
import java.util.EnumSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Gathers the marks of one command. The methods here keep the tests for rare states out of the commands' own rules. */
public final class Coverage {
    private static final int MANY_GROUPS = 3;
    /** Past this, a server may move a list of IDs from its stack to its heap. */
    private static final int SHORT_LIST = 8;

    private final Set<Mark> marks = EnumSet.noneOf(Mark.class);

    public Set<Mark> marks() {
        return marks;
    }

    public void mark(Mark mark) {
        marks.add(mark);
    }

    public void markIf(Mark mark, boolean met) {
        if (met) {
            mark(mark);
        }
    }

    public StorageMarks storage() {
        return new StorageMarks(this);
    }

    public void decided(RedisStream stream, StreamId id, RemovalDecision decision) {
        boolean many = stream.groups().size() >= MANY_GROUPS;
        switch (decision) {
            case TRIMMED -> {
                markIf(Mark.TRIM_LEFT_HOLE, id.isAbove(stream.firstId()));
                markIf(Mark.TRIM_LEFT_DANGLING, stream.isPending(id));
            }
            case DELETED -> {
                mark(id.equals(stream.maxDeletedId()) ? Mark.MAX_DELETED_RAISED : Mark.MAX_DELETED_KEPT);
                markIf(Mark.DELETED_FIRST_ENTRY, id.isBelow(stream.firstId()));
                markIf(Mark.DELETED_LAST_ID, id.equals(stream.lastId()));
                markIf(Mark.DELETED_AT_POSITION, groups(stream, group -> id.equals(group.position())) > 0);
            }
            case RELEASED -> {
                long holders = holders(stream, id);
                markIf(Mark.DELREF_IN_TWO_GROUPS, holders == 2);
                markIf(Mark.DELREF_IN_THREE_GROUPS, holders >= MANY_GROUPS);
                markIf(Mark.DELREF_DANGLING_IN_SEVERAL_GROUPS, holders > 1 && isGone(stream, id));
            }
            case PENDING -> {
                markIf(Mark.REFERENCE_PENDING_IN_ONE_OF_THREE, many && holders(stream, id) == 1);
                markIf(Mark.REFERENCE_PENDING_AND_DANGLING, isGone(stream, id));
            }
            case UNREACHED ->
                markIf(
                        Mark.REFERENCE_UNREACHED_BY_ONE_OF_THREE,
                        many && groups(stream, group -> id.isAbove(group.position())) == 1);
            case ACKNOWLEDGED -> {
                markIf(Mark.REFERENCE_NONE_OF_THREE, many);
                markIf(Mark.REFERENCE_NONE_AT_LOWEST_POSITION, id.equals(stream.lowestPosition()));
            }
            default -> {}
        }
    }

    /** A trim comes to a node, after it has removed so many entries from earlier ones. */
    public void trimming(DeletePolicy policy, RedisStream stream, long removed) {
        if (removed > 0) {
            mark(Mark.of("TRIM", policy, "ACROSS_NODES"));
            markIf(
                    Mark.of("TRIM", policy, "ACROSS_NODES_DANGLING_THREE_GROUPS"),
                    stream.groups().size() >= MANY_GROUPS && hasDangling(stream));
        }
    }

    /** XDELEX is about to delete the ID. */
    public void deleting(DeletePolicy policy, RedisStream stream, StreamId id) {
        boolean pending = stream.isPending(id);
        boolean unreached = id.isAbove(stream.lowestPosition());
        String ifAbsent = pending ? "ABSENT_PENDING" : unreached ? "ABSENT_UNREACHED" : "ABSENT_UNREFERENCED";
        String ifLive = pending || unreached ? "LIVE_REFERENCED" : "LIVE_UNREFERENCED";
        mark(Mark.of("XDELEX", policy, isGone(stream, id) ? ifAbsent : ifLive));
    }

    /** XNACK is about to release a record, or to force one if there is none. */
    public void disowning(@Nullable PendingEntry record, boolean live) {
        if (record == null) {
            mark(Mark.XNACK_FORCED);
        } else {
            mark(!live ? Mark.XNACK_DANGLING : record.isOwnerless() ? Mark.XNACK_AGAIN : Mark.XNACK_OWNED);
        }
    }

    /** An idempotent XADD repeats the one that made this entry, which is null if it is gone. */
    public void duplicate(@Nullable Entry entry, ProducersView.Pair pair, List<Bytes> fields, boolean trims) {
        mark(entry == null ? Mark.IDMP_DUPLICATE_OF_GONE_ENTRY : Mark.IDMP_DUPLICATE);
        markIf(
                Mark.IDMP_DUPLICATE_REORDERED,
                entry != null && pair.iid().size() > 1 && !entry.fields().equals(fields));
        markIf(Mark.IDMP_DUPLICATE_SKIPPED_TRIM, trims);
    }

    /** XSETID is about to set these markers. */
    public void settingMarkers(RedisStream stream, StreamId lastId, StreamId maxDeletedId, OptionalLong entriesAdded) {
        markIf(Mark.XSETID_LOWERED_LAST_ID, lastId.isBelow(stream.lastId()));
        markIf(Mark.XSETID_RAISED_MAX_DELETED, maxDeletedId.isAbove(stream.maxDeletedId()));
        markIf(
                Mark.XSETID_LOWERED_MAX_DELETED,
                maxDeletedId.isAbove(StreamId.MIN) && maxDeletedId.isBelow(stream.maxDeletedId()));
        markIf(Mark.XSETID_SET_ENTRIES_ADDED, entriesAdded.isPresent());
    }

    /** XADD has added an entry after this last ID, and trimmed. */
    public void added(RedisStream stream, StreamId before, boolean automatic, long now) {
        StreamId id = stream.lastId();
        markIf(Mark.XADD_AFTER_FUTURE_ID, automatic && id.ms() != now);
        markIf(Mark.XADD_CARRIED_INTO_MS, automatic && before.seq() == StreamId.FULL && id.ms() == before.ms() + 1);
        markIf(Mark.XADD_TOOK_LAST_POSSIBLE_ID, id.equals(StreamId.MAX));
        markIf(Mark.XADD_TRIMMED_OWN_ENTRY, isGone(stream, id));
    }

    public void listed(int ids) {
        markIf(Mark.LONG_ID_LIST, ids > SHORT_LIST);
    }

    public void testingIdleTime(long idle, long minIdle) {
        markIf(Mark.IDLE_AT_THRESHOLD, minIdle > 1 && idle == minIdle);
        markIf(Mark.IDLE_ONE_SHORT, minIdle > 1 && idle == minIdle - 1);
    }

    /** A claim is about to take the entry. */
    public void claiming(Group group, Bytes consumer, StreamId id, boolean setsCount, boolean justId) {
        markIf(Mark.OWNERLESS_CLAIMED, group.isOwnerless(id));
        PendingEntry record = group.pending().get(id);
        markIf(Mark.CLAIM_FROM_ITSELF, record != null && consumer.equals(record.owner()));
        markIf(Mark.CLAIM_ABOVE_POSITION, id.isAbove(group.position()));
        markIf(Mark.CLAIM_SET_COUNT, setsCount);
        markIf(Mark.CLAIM_JUSTID, justId);
    }

    /** The stream is copied, restored or reloaded. */
    public void copying(RedisStream stream) {
        markIf(Mark.COPIED_EMPTY_STREAM, stream.length() == 0);
        markIf(Mark.COPIED_DANGLING, hasDangling(stream));
        for (Node node : stream.nodes().values()) {
            markIf(Mark.COPIED_TOMBSTONES, !node.tombstones().isEmpty());
        }
        for (Group group : stream.groups().values()) {
            markIf(
                    Mark.COPIED_IDLE_CONSUMER,
                    group.consumers().values().stream()
                            .anyMatch(consumer -> consumer.pending().isEmpty()));
            markIf(
                    Mark.COPIED_PENDING_IN_SEVERAL_GROUPS,
                    group.pending().keySet().stream().anyMatch(id -> holders(stream, id) > 1));
        }
    }

    private static boolean isGone(RedisStream stream, StreamId id) {
        return !stream.entries().containsKey(id);
    }

    private static boolean hasDangling(RedisStream stream) {
        return groups(stream, group -> group.pending().keySet().stream().anyMatch(id -> isGone(stream, id))) > 0;
    }

    private static long holders(RedisStream stream, StreamId id) {
        return groups(stream, group -> group.pending().containsKey(id));
    }

    private static long groups(RedisStream stream, Predicate<Group> test) {
        return stream.groups().values().stream().filter(test).count();
    }
}

package dev.xcheck.model.command;

import dev.xcheck.model.state.BlockedRead;
import dev.xcheck.model.state.Mark;

/** Something that happens to a key, and who takes notice of it. */
enum KeyEvent {
    APPENDED(true, Waking.ANY_READER, Mark.BLOCKED_XREAD_APPENDED, Mark.BLOCKED_XREADGROUP_APPENDED),
    ENTRIES_REMOVED(true, Waking.NOBODY, Mark.BLOCKED_XREAD_ENTRIES_REMOVED, Mark.BLOCKED_XREADGROUP_ENTRIES_REMOVED),
    STREAM_ARRIVED(true, Waking.ANY_READER, Mark.BLOCKED_XREAD_CREATED, Mark.BLOCKED_XREADGROUP_CREATED),
    STREAM_LEFT(true, Waking.GROUP_READER, Mark.BLOCKED_XREAD_REMOVED, Mark.BLOCKED_XREADGROUP_REMOVED),
    TEXT_CHANGED(true, Waking.NOBODY, Mark.BLOCKED_XREAD_OVERWRITTEN, Mark.BLOCKED_XREADGROUP_OVERWRITTEN),
    RELOADED(true, Waking.GROUP_READER, Mark.BLOCKED_XREAD_RELOADED, Mark.BLOCKED_XREADGROUP_RELOADED),
    GROUP_DESTROYED(
            false, Waking.ANY_READER, Mark.BLOCKED_XREAD_GROUP_DESTROYED, Mark.BLOCKED_XREADGROUP_GROUP_DESTROYED),
    RECORDS_RELEASED(
            false, Waking.ANY_READER, Mark.BLOCKED_XREAD_RECORDS_RELEASED, Mark.BLOCKED_XREADGROUP_RECORDS_RELEASED),
    GROUP_MOVED(false, Waking.NOBODY, Mark.BLOCKED_XREAD_GROUP_MOVED, Mark.BLOCKED_XREADGROUP_GROUP_MOVED),
    CONSUMER_DELETED(
            false, Waking.NOBODY, Mark.BLOCKED_XREAD_CONSUMER_DELETED, Mark.BLOCKED_XREADGROUP_CONSUMER_DELETED);

    /** Who must be blocked on the key for the event to make it ready. */
    private enum Waking {
        ANY_READER,
        GROUP_READER,
        NOBODY
    }

    final boolean tripsWatches;
    private final Mark ofReader;
    private final Mark ofGroupReader;
    private final Waking waking;

    KeyEvent(boolean tripsWatches, Waking waking, Mark ofReader, Mark ofGroupReader) {
        this.tripsWatches = tripsWatches;
        this.waking = waking;
        this.ofReader = ofReader;
        this.ofGroupReader = ofGroupReader;
    }

    Mark mark(BlockedRead wait) {
        return wait.inGroup() ? ofGroupReader : ofReader;
    }

    boolean wakes(BlockedRead wait) {
        return waking == Waking.ANY_READER || (waking == Waking.GROUP_READER && wait.inGroup());
    }
}

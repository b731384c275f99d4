package dev.xcheck.model.command;

import dev.xcheck.model.state.Mark;
import dev.xcheck.model.state.Wait;

/** Something that happens to a key, and who takes notice of it. */
enum KeyEvent {
    APPENDED(true, Waking.ANY_READER, Mark.BLOCKED_KEY_APPENDED),
    ENTRIES_REMOVED(true, Waking.NOBODY, Mark.BLOCKED_KEY_ENTRIES_REMOVED),
    STREAM_ARRIVED(true, Waking.ANY_READER, Mark.BLOCKED_KEY_CREATED),
    STREAM_LEFT(true, Waking.GROUP_READER, Mark.BLOCKED_KEY_REMOVED),
    TEXT_CHANGED(true, Waking.NOBODY, Mark.BLOCKED_KEY_OVERWRITTEN),
    RELOADED(true, Waking.GROUP_READER, Mark.BLOCKED_KEY_RELOADED),
    GROUP_DESTROYED(false, Waking.ANY_READER, Mark.BLOCKED_KEY_GROUP_DESTROYED),
    RECORDS_RELEASED(false, Waking.ANY_READER, Mark.BLOCKED_KEY_RECORDS_RELEASED),
    GROUP_MOVED(false, Waking.NOBODY, Mark.BLOCKED_KEY_GROUP_MOVED),
    CONSUMER_DELETED(false, Waking.NOBODY, Mark.BLOCKED_KEY_CONSUMER_DELETED);

    /** Who must be blocked on the key for the event to make it ready. */
    private enum Waking {
        ANY_READER,
        GROUP_READER,
        NOBODY
    }

    final boolean tripsWatches;
    final Mark mark;
    private final Waking waking;

    KeyEvent(boolean tripsWatches, Waking waking, Mark mark) {
        this.tripsWatches = tripsWatches;
        this.waking = waking;
        this.mark = mark;
    }

    boolean wakes(Wait wait) {
        return waking == Waking.ANY_READER || (waking == Waking.GROUP_READER && wait.inGroup());
    }
}

package dev.xcheck.model.command;

import dev.xcheck.model.state.BlockedRead;

/** Something that happens to a key: whether it fails a WATCH, and which blocked readers it wakes. */
enum KeyEvent {
    APPENDED(true, Waking.ANY_READER),
    ENTRIES_REMOVED(true, Waking.NOBODY),
    /** A stream has come to the key. */
    CREATED(true, Waking.ANY_READER),
    /** A stream has left the key. */
    REMOVED(true, Waking.GROUP_READER),
    /** A string has come to the key, or left it. */
    OVERWRITTEN(true, Waking.NOBODY),
    DEADLINE_CHANGED(true, Waking.NOBODY),
    RELOADED(true, Waking.GROUP_READER),
    GROUP_DESTROYED(false, Waking.ANY_READER),
    RECORDS_RELEASED(false, Waking.ANY_READER),
    GROUP_MOVED(false, Waking.NOBODY),
    CONSUMER_DELETED(false, Waking.NOBODY);

    private enum Waking {
        ANY_READER,
        GROUP_READER,
        NOBODY
    }

    final boolean tripsWatches;
    private final Waking waking;

    KeyEvent(boolean tripsWatches, Waking waking) {
        this.tripsWatches = tripsWatches;
        this.waking = waking;
    }

    boolean wakes(BlockedRead wait) {
        return waking == Waking.ANY_READER || (waking == Waking.GROUP_READER && wait.inGroup());
    }
}

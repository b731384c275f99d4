package dev.xcheck.model.call;

import dev.xcheck.model.state.Consumer;
import dev.xcheck.model.state.PendingEntry;

/** For a server whose clock advances within a command: picks the actual value of each time that a group has stored. */
public interface StoredTimes {

    long deliveryTime(PendingEntry record);

    long seenTime(Consumer consumer);

    long activeTime(Consumer consumer);
}

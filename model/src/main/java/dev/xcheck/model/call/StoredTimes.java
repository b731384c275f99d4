package dev.xcheck.model.call;

import dev.xcheck.model.state.Consumer;
import dev.xcheck.model.state.PendingEntry;

/** For a server whose clock runs on within a command: which reading each time that a group has stored really holds. */
public interface StoredTimes {

    long deliveryTime(PendingEntry record);

    long seenTime(Consumer consumer);

    long activeTime(Consumer consumer);
}

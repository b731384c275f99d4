package dev.xcheck.target.run;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.LazyExpiry;
import java.util.List;

/** Stops a server's expiry timer at each place where a script needs a command to find a key expired. */
record ExpiryTimer(ServerSet servers, LazyExpiry places) {
    void before(int step) {
        if (places.beginsAt(step)) {
            send(LazyExpiry.STOP_TIMER);
        }
    }

    void after(int step) {
        if (places.endsAt(step)) {
            send(LazyExpiry.START_TIMER);
        }
    }

    /**
     * A server that refuses DEBUG keeps its timer, which then removes the key first in some runs. The replies are the
     * same.
     */
    private void send(List<Bytes> command) {
        if (servers.primary().server().isOwn()) {
            servers.primary().control().ask(command);
        }
    }
}

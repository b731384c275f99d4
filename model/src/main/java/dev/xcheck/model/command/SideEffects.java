package dev.xcheck.model.command;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.BlockedRead;
import dev.xcheck.model.state.ClientStates;
import dev.xcheck.model.state.Mark;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongSupplier;

/** What a command, or a whole transaction, gathers besides its reply, and the clock that it runs on. */
final class SideEffects {
    final Set<Mark> marks = EnumSet.noneOf(Mark.class);
    final List<WokenClient> woken = new ArrayList<>();
    final List<List<Bytes>> propagated = new ArrayList<>();

    /** The keys whose blocked clients will run again, in the order in which they were touched. */
    final Set<Bytes> readyKeys = new LinkedHashSet<>();

    final LongSupplier clock;
    private final ClientStates clients;

    SideEffects(ClientStates clients, LongSupplier clock) {
        this.clock = clock;
        this.clients = clients;
    }

    Outcome outcome(Optional<Reply> reply) {
        return new Outcome(reply, woken, propagated, marks);
    }

    /** Tells watchers and blocked clients what has happened to a key. */
    void announce(Bytes key, KeyEvent event) {
        if (event.tripsWatches) {
            clients.keyChanged(key);
        }
        for (BlockedRead wait : clients.waits().values()) {
            if (wait.keys().contains(key)) {
                marks.add(event.mark(wait));
                if (event.wakes(wait)) {
                    readyKeys.add(key);
                }
            }
        }
    }
}

package dev.xcheck.model.command;

import dev.xcheck.model.call.Choices;
import dev.xcheck.model.call.Outcome;
import dev.xcheck.model.call.Signal;
import dev.xcheck.model.call.WokenClient;
import dev.xcheck.model.coverage.Coverage;
import dev.xcheck.model.coverage.Mark;
import dev.xcheck.model.profile.UnconfirmedRule;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.ClientStates;
import dev.xcheck.model.state.DatabaseKey;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Collects the side effects of a command or a transaction: propagated commands, ready keys and coverage marks. */
public final class SideEffects {
    final Coverage coverage = new Coverage();
    final Set<UnconfirmedRule> assumed = EnumSet.noneOf(UnconfirmedRule.class);
    final List<WokenClient> woken = new ArrayList<>();
    private final List<List<Bytes>> propagated = new ArrayList<>();

    final List<Signal> signals = new ArrayList<>();

    /** The keys whose blocked clients will run again, in the order in which they were touched. */
    public final Set<DatabaseKey> readyKeys = new LinkedHashSet<>();

    final Choices choices;
    private final ClientStates clients;

    public SideEffects(ClientStates clients, Choices choices) {
        this.choices = choices;
        this.clients = clients;
    }

    public Outcome outcome(Optional<Reply> reply) {
        return new Outcome(reply, woken, propagated, signals, coverage.marks(), assumed);
    }

    /**
     * Database 0 is selected again after a command for another, so that the lists of several outcomes can be joined.
     */
    void propagate(int database, List<Bytes> words) {
        if (database == 0) {
            propagated.add(words);
        } else {
            propagated.addAll(List.of(Bytes.list("SELECT", database), words, Bytes.list("SELECT", 0)));
        }
    }

    /** Tells watchers, tracking clients and blocked clients what has happened to a key. */
    void announce(DatabaseKey key, KeyEvent event, Signal.Need need) {
        if (event.tripsWatches) {
            clients.keyChanged(key);
            signals.add(new Signal.Invalidation(key.name(), need));
        }
        clients.waits().forEach((client, wait) -> {
            if (clients.awaits(client, key)) {
                coverage.mark(Mark.of("BLOCKED", wait.inGroup() ? "XREADGROUP" : "XREAD", event));
                if (event.wakes(wait)) {
                    readyKeys.add(key);
                }
            }
        });
    }
}

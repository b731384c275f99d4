package dev.xcheck.model.command;

import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.ClientStates;
import dev.xcheck.model.state.Keyspace;
import dev.xcheck.model.state.Value;
import java.util.List;
import java.util.Optional;
import java.util.function.LongSupplier;

/** What commands run against. */
public record ModelServer(
        Profile profile, Protocol protocol, Keyspace keyspace, ClientStates clients, RemovalListener listener) {
    /** The client whose commands are those that a primary has passed on. */
    public static final int PRIMARY = -1;

    /** Runs a command for a client that is not blocked, and then the blocked clients that it wakes. */
    public Outcome run(int client, List<Bytes> words, LongSupplier clock) {
        SideEffects effects = new SideEffects(clients, clock);
        Context context = new Context(this, effects, client, clock.getAsLong(), true);
        Reply reply = Dispatch.receive(words, context);
        boolean blocked = clients.isBlocked(client);
        Blocking.serveReadyKeys(this, effects);
        return effects.outcome(blocked ? Optional.empty() : Optional.of(reply));
    }

    /** Stores a value as RESTORE does with its dump, and then runs the blocked clients that this wakes. */
    public Outcome restore(Bytes key, Value dumped, LongSupplier clock) {
        SideEffects effects = new SideEffects(clients, clock);
        Context context = new Context(this, effects, PRIMARY, clock.getAsLong(), false);
        Value value = dumped.copy();
        DebugReload.load(value, context);
        context.put(key, value);
        Blocking.serveReadyKeys(this, effects);
        return effects.outcome(Optional.empty());
    }
}

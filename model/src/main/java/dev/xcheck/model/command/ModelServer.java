package dev.xcheck.model.command;

import dev.xcheck.model.call.Choices;
import dev.xcheck.model.call.Outcome;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.ClientStates;
import dev.xcheck.model.state.DatabaseKey;
import dev.xcheck.model.state.Databases;
import dev.xcheck.model.state.RemovalListener;
import dev.xcheck.model.state.Value;
import java.util.List;
import java.util.Optional;

/** All the state of a model, and the ways in which it changes. */
public record ModelServer(
        Profile profile, Protocol protocol, Databases databases, ClientStates clients, RemovalListener listener) {
    /** The client whose commands are those that a primary has propagated. */
    public static final int PRIMARY = -1;

    /** Runs a command for a client that is not blocked, and then the blocked clients that it wakes. */
    public Outcome run(int client, List<Bytes> words, Choices choices) {
        return run(client, clients.database(client), words, choices);
    }

    /** The same in a database of the caller's choosing. */
    public Outcome run(int client, int database, List<Bytes> words, Choices choices) {
        SideEffects effects = new SideEffects(clients, choices);
        Context context = new Context(this, effects, client, database, choices.now(), Context.Caller.CLIENT, protocol);
        if (client != PRIMARY) {
            Expiry.expire(databases.expired(context.now()), context);
        }
        Reply reply = Dispatch.receive(words, context);
        boolean blocked = clients.isBlocked(client);
        Blocking.serveReadyKeys(this, effects);
        return effects.outcome(blocked ? Optional.empty() : Optional.of(reply));
    }

    /** Runs the clients again that are blocked on these keys. */
    public Outcome wake(List<DatabaseKey> keys, Choices choices) {
        SideEffects effects = new SideEffects(clients, choices);
        effects.readyKeys.addAll(keys);
        Blocking.serveReadyKeys(this, effects);
        return effects.outcome(Optional.empty());
    }

    /** Runs one blocked client again. */
    public Outcome retry(int client, Choices choices) {
        SideEffects effects = new SideEffects(clients, choices);
        Blocking.retry(this, effects, client);
        return effects.outcome(Optional.empty());
    }

    /** Removes these keys as expired, and runs the blocked clients that this wakes. */
    public Outcome expire(List<DatabaseKey> keys, long now) {
        SideEffects effects = new SideEffects(clients, () -> now);
        Expiry.expire(keys, new Context(this, effects, PRIMARY, now, Context.Caller.CLIENT));
        Blocking.serveReadyKeys(this, effects);
        return effects.outcome(Optional.empty());
    }

    /** Stores a value as RESTORE does with its dump, and then runs the blocked clients that this wakes. */
    public Outcome restore(int database, Bytes key, Value dumped, Choices choices) {
        SideEffects effects = new SideEffects(clients, choices);
        Context context = new Context(this, effects, PRIMARY, choices.now(), Context.Caller.TRANSACTION).in(database);
        Value value = dumped.copy();
        DebugReload.load(value, context);
        context.remove(key);
        context.put(key, value);
        context.notify("restore", key);
        Blocking.serveReadyKeys(this, effects);
        return effects.outcome(Optional.empty());
    }
}

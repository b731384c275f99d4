package dev.xcheck.model.command;

import dev.xcheck.model.call.Signal;
import dev.xcheck.model.coverage.Coverage;
import dev.xcheck.model.coverage.Mark;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.profile.Switch;
import dev.xcheck.model.profile.UnconfirmedRule;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.ClientStates;
import dev.xcheck.model.state.DatabaseKey;
import dev.xcheck.model.state.Keyspace;
import dev.xcheck.model.state.RedisStream;
import dev.xcheck.model.state.RemovalDecision;
import dev.xcheck.model.state.StreamId;
import dev.xcheck.model.state.Transaction;
import dev.xcheck.model.state.Value;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a command runs in: its client and database, one reading of the clock, and where its side effects go.
 *
 * @param protocol that of its reply
 */
record Context(
        ModelServer server, SideEffects effects, int client, int database, long now, Caller caller, Protocol protocol) {
    /** Only a client's own command may block. */
    enum Caller {
        CLIENT,
        TRANSACTION,
        SCRIPT
    }

    /** In the database that the client has selected. */
    Context(ModelServer server, SideEffects effects, int client, long now, Caller caller) {
        this(server, effects, client, server.clients().database(client), now, caller, server.protocol());
    }

    Context inScript(Protocol ofLua) {
        return new Context(server, effects, client, database, now, Caller.SCRIPT, ofLua);
    }

    Context in(int otherDatabase) {
        return new Context(server, effects, client, otherDatabase, now, caller, protocol);
    }

    /** The context for the next command of a transaction. */
    Context queued() {
        return new Context(server, effects, client, effects.choices.nowInTransaction(now), Caller.TRANSACTION);
    }

    boolean has(Switch wanted) {
        return server.profile().has(wanted);
    }

    DatabaseKey located(Bytes key) {
        return new DatabaseKey(database, key);
    }

    Keyspace keyspace() {
        return server.databases().get(database);
    }

    ClientStates clients() {
        return server.clients();
    }

    Transaction transaction() {
        return clients().transaction(client);
    }

    Coverage coverage() {
        return effects.coverage;
    }

    void mark(Mark mark) {
        coverage().mark(mark);
    }

    void markIf(Mark mark, boolean met) {
        coverage().markIf(mark, met);
    }

    /** Notes that the outcome rests on the rule, if the condition holds. Returns the condition. */
    boolean assumeIf(UnconfirmedRule rule, boolean applies) {
        if (applies) {
            effects.assumed.add(rule);
        }
        return applies;
    }

    /** For a command that may change a stream's groups or markers. To signal such a change is never wrong. */
    void touchGroups(Bytes key, boolean changed) {
        boolean silent = has(Quirk.GROUP_CHANGES_UNSIGNALLED);
        if (changed && !silent) {
            clients().keyMayHaveChanged(located(key), true, UnconfirmedRule.GROUP_WATCH_FIX);
            effects.signals.add(new Signal.Invalidation(key, Signal.Need.FOR_GROUPS));
        } else if (changed || !silent) {
            mayTouch(key);
        }
    }

    /** The keys in the order of the server's hash table, as far as the model's caller has said what that is. */
    List<Bytes> inHashOrder(Set<Bytes> keys) {
        return Stream.concat(effects.choices.hashOrder().stream().filter(keys::contains), keys.stream())
                .distinct()
                .toList();
    }

    /** For a command that a server may count as a change of the key, or not. */
    void mayTouch(Bytes key) {
        clients().keyMayHaveChanged(located(key), false, UnconfirmedRule.GROUP_WATCH);
        effects.signals.add(new Signal.Invalidation(key, Signal.Need.ALLOWED));
    }

    /** Sends a keyspace notification, if the condition holds. Returns the condition. */
    boolean notifyIf(String event, Bytes key, boolean happened) {
        if (happened) {
            notify(event, key);
        }
        return happened;
    }

    void notify(String event, Bytes key) {
        effects.signals.add(new Signal.Notification(database, event, key));
    }

    void decide(RedisStream stream, StreamId id, RemovalDecision decision) {
        coverage().decided(stream, id, decision);
        server.listener().decided(stream, id, decision);
    }

    /** Sends a command to replicas and the append-only file. */
    void propagate(List<Bytes> words) {
        effects.propagate(database, words);
    }

    /** Propagates the command as it came, unless its reply is 0, which means that it did nothing. Gives that reply. */
    Reply propagating(Arguments command, Reply reply) {
        if (!reply.equals(Replies.integer(0))) {
            propagate(command.words());
        }
        return reply;
    }

    /** Whether the command is one that a primary has propagated. */
    boolean isReplaying() {
        return client == ModelServer.PRIMARY;
    }

    void announce(Bytes key, KeyEvent event) {
        effects.announce(located(key), event, Signal.Need.REQUIRED);
    }

    @Nullable
    Value value(Bytes key) {
        return keyspace().values().get(key);
    }

    /** Null for a missing key; refuses a key of another type. */
    @Nullable
    RedisStream stream(Bytes key) {
        Value value = value(key);
        if (value instanceof Value.Text) {
            throw new CommandError(Errors.WRONG_TYPE);
        }
        return (RedisStream) value;
    }

    RedisStream existingStream(Bytes key) {
        RedisStream stream = stream(key);
        if (stream == null) {
            throw new CommandError(Errors.NO_SUCH_KEY);
        }
        return stream;
    }

    RedisStream streamOrNew(Bytes key) {
        RedisStream stream = stream(key);
        if (stream == null) {
            stream = new RedisStream();
            put(key, stream);
        }
        return stream;
    }

    /** Stores a value, in place of whatever the key held. */
    void put(Bytes key, Value value) {
        notifyIf("new", key, !remove(key));
        keyspace().put(key, value);
        announce(key, value instanceof RedisStream ? KeyEvent.CREATED : KeyEvent.OVERWRITTEN);
    }

    /** Tells whether the key existed. */
    boolean remove(Bytes key) {
        Value removed = keyspace().remove(key);
        if (removed != null) {
            announce(key, removed instanceof RedisStream ? KeyEvent.REMOVED : KeyEvent.OVERWRITTEN);
        }
        return removed != null;
    }
}

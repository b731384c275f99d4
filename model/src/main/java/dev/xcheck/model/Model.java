package dev.xcheck.model;

import dev.xcheck.model.command.ModelServer;
import dev.xcheck.model.command.Outcome;
import dev.xcheck.model.command.RemovalListener;
import dev.xcheck.model.command.Ticking;
import dev.xcheck.model.command.Timer;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.model.state.AofRewrite;
import dev.xcheck.model.state.BlockedRead;
import dev.xcheck.model.state.ClientStates;
import dev.xcheck.model.state.Keyspace;
import dev.xcheck.model.state.Value;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.LongSupplier;

/**
 * An exact model of a server's streams. It does no I/O and has no clock of its own: the same calls always give the same
 * outcomes. Clients are numbers of the caller's choosing. An instance is for one thread.
 */
public final class Model {
    private final ModelServer server;

    /** An empty server with default settings, whose clients all speak the protocol. */
    public Model(Profile profile, Protocol protocol) {
        this(profile, protocol, RemovalListener.NONE);
    }

    /** The same, with a witness of why each entry goes or stays. A copy has none. */
    public Model(Profile profile, Protocol protocol, RemovalListener listener) {
        this(new ModelServer(profile, protocol, new Keyspace(), new ClientStates(), listener));
    }

    private Model(ModelServer server) {
        this.server = server;
    }

    /** Runs a command, and any blocked clients that it wakes, at one time in Unix milliseconds. */
    public Outcome apply(int client, List<Bytes> words, long now) {
        return apply(client, words, () -> now);
    }

    /**
     * Runs a command. Any words will do: bad ones get the server's error.
     *
     * @param clock read once for the command or the whole EXEC, unless it is {@link Ticking}; then once for each blocked
     *     client that runs again
     * @throws IllegalStateException if the client is blocked
     */
    public Outcome apply(int client, List<Bytes> words, LongSupplier clock) {
        if (isBlocked(client)) {
            throw new IllegalStateException("client " + client + " is blocked, and cannot send a command");
        }
        return server.run(client, words, clock);
    }

    /** Runs a command that a primary has {@linkplain Outcome#propagated passed on}, as a replica or an AOF does. */
    public void replay(List<Bytes> words, long now) {
        server.run(ModelServer.PRIMARY, words, () -> now);
    }

    /** Replaces a key by the dump of a value, which may be another model's. */
    public Outcome restore(Bytes key, Value dumped, LongSupplier clock) {
        return server.restore(key, dumped, clock);
    }

    /** Replaces each stream by what an append-only file that was rewritten as commands makes of it. */
    public void rewrite(long now) {
        for (Bytes key : List.copyOf(keyspace().values().keySet())) {
            keyspace().stream(key)
                    .ifPresent(stream ->
                            keyspace().put(key, AofRewrite.of(stream, keyspace().limits(), server.profile(), now)));
        }
    }

    /** A model in the same state, clients included, that goes its own way from here. */
    public Model copy() {
        return new Model(new ModelServer(
                server.profile(),
                server.protocol(),
                keyspace().copy(),
                server.clients().copy(),
                RemovalListener.NONE));
    }

    /** The live state, for reading only. */
    public Keyspace keyspace() {
        return server.keyspace();
    }

    /** What the server does between commands. */
    public Timer timer() {
        return new Timer(server);
    }

    public boolean isBlocked(int client) {
        return server.clients().isBlocked(client);
    }

    /**
     * When a blocked client is due to time out; empty if it is not blocked, or blocked for good. The model never acts
     * on this: {@code CLIENT UNBLOCK}, with the client's number, gives it the reply of a timeout.
     */
    public OptionalLong deadline(int client) {
        BlockedRead wait = server.clients().waits().get(client);
        return wait == null ? OptionalLong.empty() : wait.deadline();
    }

    public boolean inTransaction(int client) {
        return server.clients().transaction(client).isOpen();
    }
}

package dev.xcheck.model;

import dev.xcheck.model.call.Choices;
import dev.xcheck.model.call.Outcome;
import dev.xcheck.model.call.StoredTimes;
import dev.xcheck.model.command.Eval;
import dev.xcheck.model.command.ModelServer;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.AofRewrite;
import dev.xcheck.model.state.ClientStates;
import dev.xcheck.model.state.Consumer;
import dev.xcheck.model.state.Keyspace;
import dev.xcheck.model.state.KeyspaceView;
import dev.xcheck.model.state.RedisStream;
import dev.xcheck.model.state.RemovalListener;
import dev.xcheck.model.state.StreamContents;
import dev.xcheck.model.state.Value;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * An exact model of a server's streams. It does no I/O and has no clock of its own: the same calls always give the same
 * outcomes. Clients are numbers of the caller's choosing. An instance is for one thread.
 *
 * <pre>{@code
 * Model model = new Model(Profile.named("redis-8.2"), Protocol.RESP2);
 * model.call("XADD s * f v", 1000); // "1000-0"
 * }</pre>
 */
public final class Model {

    private final ModelServer server;

    /** An empty server with default settings, whose clients all speak the protocol. */
    public Model(Profile profile, Protocol protocol) {
        this(profile, protocol, RemovalListener.NONE);
    }

    /** The same, with a listener that is told why each entry goes or stays. A copy has none. */
    public Model(Profile profile, Protocol protocol, RemovalListener listener) {
        this(new ModelServer(profile, protocol, new Keyspace(), new ClientStates(), listener));
    }

    private Model(ModelServer server) {
        this.server = server;
    }

    /**
     * The reply to a line in redis-cli's quoting, which client 0 sends at this time in Unix milliseconds.
     *
     * @throws IllegalArgumentException if the line's quotes are broken
     * @throws IllegalStateException if the client blocks, which only {@link #apply} can tell of
     */
    public Reply call(String line, long now) {
        return apply(0, Quoting.split(Bytes.of(line)), () -> now)
                .reply()
                .orElseThrow(() -> new IllegalStateException("client 0 blocks on " + line));
    }

    /**
     * Runs a command, and any blocked clients that it wakes. Invalid words get the server's error as their reply.
     *
     * @throws IllegalStateException if the client is blocked
     */
    public Outcome apply(int client, List<Bytes> words, Choices choices) {
        if (isBlocked(client)) {
            throw new IllegalStateException("client " + client + " is blocked, and cannot send a command");
        }
        return server.run(client, words, choices);
    }

    /** Runs a command that a primary has {@linkplain Outcome#propagated propagated}, as a replica or an AOF does. */
    public Outcome replay(List<Bytes> words, long now) {
        return server.run(ModelServer.PRIMARY, words, () -> now);
    }

    /** Runs a read-only command for no client. Unlike {@link #apply}, it removes no key that has expired. */
    public Outcome inspect(List<Bytes> query, long now) {
        return replay(query, now);
    }

    /** The command that runs this one in a Lua script. */
    public static List<Bytes> inScript(List<Bytes> words, List<Bytes> keys) {
        return Bytes.list("EVAL", Eval.SCRIPT, keys.size(), keys, words);
    }

    /** Replaces a key as DUMP and RESTORE would, by a value that may be another model's. */
    public Outcome restore(Bytes key, Value dumped, Choices choices) {
        return server.restore(key, dumped, choices);
    }

    /** Replaces each stream by what an append-only file that was rewritten as commands makes of it. */
    public void rewrite(long now) {
        Keyspace keyspace = server.keyspace();
        for (Bytes key : List.copyOf(keyspace.values().keySet())) {
            keyspace.stream(key)
                    .ifPresent(stream ->
                            keyspace.put(key, AofRewrite.of(stream, keyspace.limits(), server.profile(), now)));
        }
    }

    /** Adjusts the times that the last command has stored in a group. Does nothing if there is no such group. */
    public void choose(Bytes key, Bytes groupName, StoredTimes times) {
        server.keyspace().stream(key)
                .map(stream -> stream.groups().get(groupName))
                .ifPresent(group -> {
                    List.copyOf(group.pending().values())
                            .forEach(record -> group.retime(record, times.deliveryTime(record)));
                    for (Consumer consumer : group.consumers().values()) {
                        group.see(consumer.name(), times.seenTime(consumer));
                        group.setActiveTime(consumer, times.activeTime(consumer));
                    }
                });
    }

    /** Gives a key the stream that a server has shown there. No watch is tripped, and no reader woken. */
    public void adopt(Bytes key, StreamContents shown) {
        Keyspace keyspace = server.keyspace();
        RedisStream stream = shown.toStream(keyspace.limits(), server.profile());
        keyspace.stream(key).ifPresent(stream::takeProducersOf);
        keyspace.put(key, stream);
    }

    /** The same for a key that holds a string, or nothing. */
    public void adopt(Bytes key, Optional<Value.Text> shown) {
        shown.ifPresentOrElse(
                text -> server.keyspace().put(key, text),
                () -> server.keyspace().remove(key));
    }

    /** A model in the same state, clients included, that is independent of this one. */
    public Model copy() {
        return with(
                server.keyspace().copy(keyspace().values().keySet()),
                server.clients().copy());
    }

    /** An independent model with these of the keys, the same settings, and no client. */
    public Model copyOf(Collection<Bytes> keys) {
        return with(server.keyspace().copy(keys), new ClientStates());
    }

    private Model with(Keyspace keyspace, ClientStates clients) {
        return new Model(new ModelServer(server.profile(), server.protocol(), keyspace, clients, RemovalListener.NONE));
    }

    /** The state, which follows later commands. */
    public KeyspaceView keyspace() {
        return server.keyspace();
    }

    /** What the server does between commands. */
    public Timer timer() {
        return new Timer(server);
    }

    /** In the order in which they blocked. */
    public List<Integer> blockedClients() {
        return List.copyOf(server.clients().waits().keySet());
    }

    public boolean isBlocked(int client) {
        return server.clients().isBlocked(client);
    }

    public boolean inTransaction(int client) {
        return server.clients().transaction(client).isOpen();
    }
}

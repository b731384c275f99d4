package dev.xcheck.model;

import dev.xcheck.model.call.Choices;
import dev.xcheck.model.call.Outcome;
import dev.xcheck.model.call.StoredTimes;
import dev.xcheck.model.command.ModelServer;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.profile.Switch;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.AofRewrite;
import dev.xcheck.model.state.BlockedRead;
import dev.xcheck.model.state.ClientStates;
import dev.xcheck.model.state.Consumer;
import dev.xcheck.model.state.DatabaseKey;
import dev.xcheck.model.state.Databases;
import dev.xcheck.model.state.Keyspace;
import dev.xcheck.model.state.KeyspaceView;
import dev.xcheck.model.state.RedisStream;
import dev.xcheck.model.state.RemovalListener;
import dev.xcheck.model.state.StreamContents;
import dev.xcheck.model.state.StreamView;
import dev.xcheck.model.state.Value;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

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
    private final int database;

    /** An empty server with default settings, whose clients all speak the protocol. */
    public Model(Profile profile, Protocol protocol) {
        this(profile, protocol, RemovalListener.NONE);
    }

    /** The same, with a listener that is told why each entry goes or stays. A copy has none. */
    public Model(Profile profile, Protocol protocol, RemovalListener listener) {
        this(new ModelServer(profile, protocol, new Databases(), new ClientStates(), listener), 0);
    }

    private Model(ModelServer server, int database) {
        this.server = server;
        this.database = database;
    }

    /** The same server, with another database than the first for the methods that take a key and no client. */
    public Model in(int otherDatabase) {
        return otherDatabase == database ? this : new Model(server, otherDatabase);
    }

    /** Whether it behaves as this switch says. */
    public boolean has(Switch wanted) {
        return server.profile().has(wanted);
    }

    /** The number of the database that the client has selected. */
    public int databaseOf(int client) {
        return server.clients().database(client);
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

    /** The same server, in the database that the commands given to {@link #replay} have selected. */
    public Model replaying() {
        return in(databaseOf(ModelServer.PRIMARY));
    }

    /** Runs a read-only command for no client. Unlike {@link #apply}, it removes no key that has expired. */
    public Outcome inspect(List<Bytes> query, long now) {
        return server.run(ModelServer.PRIMARY, database, query, () -> now);
    }

    /** Replaces a key as DUMP and RESTORE would, by a value that may be another model's. */
    public Outcome restore(Bytes key, Value dumped, Choices choices) {
        return server.restore(database, key, dumped, choices);
    }

    /** Replaces each stream by what an append-only file that was rewritten as commands makes of it. */
    public void rewrite(long now) {
        rewrite(server.profile(), now);
    }

    /** The same for a slot that migrates as commands, where a server may have defects of its own. */
    public void migrateAsCommands(long now) {
        rewrite(
                server.profile()
                        .with(Quirk.REWRITE_DROPS_DANGLING, server.profile().has(Quirk.MIGRATION_DROPS_DANGLING)),
                now);
    }

    private void rewrite(Profile profile, long now) {
        for (DatabaseKey key : server.databases().keys()) {
            Keyspace keyspace = server.databases().get(key.database());
            keyspace.stream(key.name())
                    .ifPresent(
                            stream -> keyspace.put(key.name(), AofRewrite.of(stream, keyspace.limits(), profile, now)));
        }
    }

    /** Replaces all its data by a copy of another model's. No watch is tripped, and no reader woken. */
    public void load(Model other) {
        server.databases().load(other.server.databases());
    }

    /** Adjusts the times that the last command has stored in a group. Does nothing if there is no such group. */
    public void choose(Bytes key, Bytes groupName, StoredTimes times) {
        own().stream(key).map(stream -> stream.groups().get(groupName)).ifPresent(group -> {
            List.copyOf(group.pending().values()).forEach(record -> group.retime(record, times.deliveryTime(record)));
            for (Consumer consumer : group.consumers().values()) {
                group.see(consumer.name(), times.seenTime(consumer));
                group.setActiveTime(consumer, times.activeTime(consumer));
            }
        });
    }

    /** Gives a key the stream that a server has shown there. No watch is tripped, and no reader woken. */
    public void adopt(Bytes key, StreamContents shown) {
        Keyspace keyspace = own();
        RedisStream stream = shown.toStream(keyspace.limits(), server.profile());
        keyspace.stream(key).ifPresent(stream::takeProducersOf);
        keyspace.put(key, stream);
    }

    /** The same for a key that holds a string, or nothing. */
    public void adopt(Bytes key, Optional<Value.Text> shown) {
        shown.ifPresentOrElse(text -> own().put(key, text), () -> own().remove(key));
    }

    /** A model in the same state, clients included, that is independent of this one. */
    public Model copy() {
        return copyUnder(server.profile());
    }

    /** The same, but from now on it behaves as this profile says. */
    public Model copyUnder(Profile profile) {
        return with(
                profile, server.databases().copy(key -> true), server.clients().copy());
    }

    /** An independent model with the same data and settings, and no client. */
    public Model copyOfData() {
        return with(server.profile(), server.databases().copy(key -> true), new ClientStates());
    }

    /** The same with only the keys of these names. */
    public Model copyOf(Collection<Bytes> keys) {
        return with(server.profile(), server.databases().copy(keys::contains), new ClientStates());
    }

    private Model with(Profile profile, Databases databases, ClientStates clients) {
        return new Model(
                new ModelServer(profile, server.protocol(), databases, clients, RemovalListener.NONE), database);
    }

    private Keyspace own() {
        return server.databases().get(database);
    }

    /** The state, which follows later commands. */
    public KeyspaceView keyspace() {
        return own();
    }

    /** Those of every database. */
    public Stream<? extends StreamView> streams() {
        return server.databases().streams();
    }

    /** What the server does between commands. */
    public Timer timer() {
        return new Timer(server, database);
    }

    /** In the order in which they blocked. */
    public List<Integer> blockedClients() {
        return List.copyOf(server.clients().waits().keySet());
    }

    /** What the blocked clients wait for, in the order in which they blocked. */
    public List<BlockedRead> blockedReads() {
        return List.copyOf(server.clients().waits().values());
    }

    /** Has the client's EXEC abort if it would have run, and run if it would have aborted. */
    public void reverseWatch(int client) {
        server.clients().transaction(client).reverseWatch();
    }

    /** Ends every client's wait, transaction and watches, and has it select the first database. */
    public void disconnectAll() {
        server.clients().clear();
    }

    public boolean isBlocked(int client) {
        return server.clients().isBlocked(client);
    }

    public boolean inTransaction(int client) {
        return server.clients().transaction(client).isOpen();
    }
}

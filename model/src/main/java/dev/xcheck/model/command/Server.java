package dev.xcheck.model.command;

import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.Clients;
import dev.xcheck.model.state.Keyspace;
import java.util.List;
import java.util.Optional;
import java.util.function.LongSupplier;

/** What commands run against. */
public record Server(Profile profile, Protocol protocol, Keyspace keyspace, Clients clients, Witness witness) {
    /** Runs a command for a client that is not blocked, and then the blocked clients that it wakes. */
    public Outcome run(int client, List<Bytes> words, LongSupplier clock) {
        Effects effects = new Effects(clients, clock);
        Context context = new Context(this, effects, client, clock.getAsLong(), true);
        Reply reply = Dispatch.receive(words, context);
        boolean blocked = clients.isBlocked(client);
        Blocking.serveReadyKeys(this, effects);
        return new Outcome(blocked ? Optional.empty() : Optional.of(reply), effects.woken, effects.marks);
    }
}

package dev.xcheck.model.state;

import dev.xcheck.model.profile.UnconfirmedRule;
import dev.xcheck.model.reply.Bytes;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** What a server holds for its connections, by client number. */
public final class ClientStates {
    private final Map<Integer, Transaction> transactions = new HashMap<>();
    private final Map<Integer, BlockedRead> waits = new LinkedHashMap<>();

    public ClientStates copy() {
        ClientStates copy = new ClientStates();
        transactions.forEach((client, transaction) -> copy.transactions.put(client, new Transaction(transaction)));
        copy.waits.putAll(waits);
        return copy;
    }

    public Transaction transaction(int client) {
        return transactions.computeIfAbsent(client, unused -> new Transaction());
    }

    /** Trips every watch on the key. */
    public void keyChanged(Bytes key) {
        for (Transaction transaction : transactions.values()) {
            transaction.keyChanged(key);
        }
    }

    /** For a step of which only an unconfirmed rule says whether it trips the watches on the key. */
    public void keyMayHaveChanged(Bytes key, boolean trips, UnconfirmedRule rule) {
        transactions.values().forEach(transaction -> transaction.keyMayHaveChanged(key, trips, rule));
    }

    /** The blocked clients. A client joins the queues of all its keys at once, so this order is that of each queue. */
    public Map<Integer, BlockedRead> waits() {
        return Collections.unmodifiableMap(waits);
    }

    public boolean isBlocked(int client) {
        return waits.containsKey(client);
    }

    public void block(int client, BlockedRead wait) {
        waits.put(client, wait);
    }

    /** Tells whether the client was blocked. */
    public boolean unblock(int client) {
        return waits.remove(client) != null;
    }
}

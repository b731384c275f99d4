package dev.xcheck.model.state;

import dev.xcheck.model.profile.UnconfirmedRule;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** What a server holds for its connections, by client number. */
public final class ClientStates {
    private final Map<Integer, Transaction> transactions = new HashMap<>();
    private final Map<Integer, BlockedRead> waits = new LinkedHashMap<>();
    private final Map<Integer, Integer> selected = new HashMap<>();

    /** The keys on which some client has blocked with CLAIM, whether or not it still is. */
    private final Set<DatabaseKey> claimedFrom = new HashSet<>();

    public ClientStates copy() {
        ClientStates copy = new ClientStates();
        transactions.forEach((client, transaction) -> copy.transactions.put(client, new Transaction(transaction)));
        copy.waits.putAll(waits);
        copy.claimedFrom.addAll(claimedFrom);
        copy.selected.putAll(selected);
        return copy;
    }

    /** The number of the database that the client has selected. */
    public int database(int client) {
        return selected.getOrDefault(client, 0);
    }

    public void select(int client, int database) {
        selected.put(client, database);
    }

    /** Whether the client is blocked on the key. */
    public boolean awaits(int client, DatabaseKey key) {
        BlockedRead wait = waits.get(client);
        return wait != null && database(client) == key.database() && wait.keys().contains(key.name());
    }

    public Transaction transaction(int client) {
        return transactions.computeIfAbsent(client, unused -> new Transaction());
    }

    /** Trips every watch on the key. */
    public void keyChanged(DatabaseKey key) {
        for (Transaction transaction : transactions.values()) {
            transaction.keyChanged(key);
        }
    }

    /** For a step of which only an unconfirmed rule says whether it trips the watches on the key. */
    public void keyMayHaveChanged(DatabaseKey key, boolean trips, UnconfirmedRule rule) {
        transactions.values().forEach(transaction -> transaction.keyMayHaveChanged(key, trips, rule));
    }

    /** The blocked clients. A client joins the queues of all its keys at once, so this order is that of each queue. */
    public Map<Integer, BlockedRead> waits() {
        return Collections.unmodifiableMap(waits);
    }

    public void clear() {
        transactions.clear();
        waits.clear();
        selected.clear();
    }

    public boolean isBlocked(int client) {
        return waits.containsKey(client);
    }

    public void block(int client, BlockedRead wait) {
        waits.put(client, wait);
        if (wait.claiming().isPresent()) {
            wait.keys().forEach(key -> claimedFrom.add(new DatabaseKey(database(client), key)));
        }
    }

    /** Whether the client is blocked on a key on which someone has blocked with CLAIM. */
    public boolean awaitsClaimedKey(int client) {
        return claimedFrom.stream().anyMatch(key -> awaits(client, key));
    }

    /** Tells whether the client was blocked. */
    public boolean unblock(int client) {
        return waits.remove(client) != null;
    }
}

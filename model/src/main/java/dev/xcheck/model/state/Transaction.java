package dev.xcheck.model.state;

import dev.xcheck.model.profile.UnconfirmedRule;
import dev.xcheck.model.reply.Bytes;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What one client has watched, and queued since MULTI. */
public final class Transaction {
    private final Set<DatabaseKey> watched = new HashSet<>();
    private final List<List<Bytes>> queued = new ArrayList<>();
    private final Set<UnconfirmedRule> assumed = EnumSet.noneOf(UnconfirmedRule.class);
    private boolean open;
    private boolean doomed;
    private boolean tripped;
    private boolean surelyTripped;

    Transaction() {}

    Transaction(Transaction original) {
        watched.addAll(original.watched);
        queued.addAll(original.queued);
        open = original.open;
        doomed = original.doomed;
        tripped = original.tripped;
        surelyTripped = original.surelyTripped;
        assumed.addAll(original.assumed);
    }

    public boolean isOpen() {
        return open;
    }

    /** Whether a command was refused in place of being queued. */
    public boolean isDoomed() {
        return doomed;
    }

    /** Whether a watched key has changed. */
    public boolean isTripped() {
        return tripped;
    }

    /** The unconfirmed rules that decide {@link #isTripped}. */
    public Set<UnconfirmedRule> assumed() {
        return surelyTripped ? Set.of() : Set.copyOf(assumed);
    }

    public void open() {
        open = true;
    }

    public void queue(List<Bytes> words) {
        queued.add(List.copyOf(words));
    }

    public void doomIfOpen() {
        doomed = open;
    }

    /** Ends the transaction and its watches, and returns what was queued. */
    public List<List<Bytes>> close() {
        List<List<Bytes>> commands = List.copyOf(queued);
        queued.clear();
        open = false;
        doomed = false;
        unwatch();
        return commands;
    }

    public void watch(DatabaseKey key) {
        watched.add(key);
    }

    /** Takes the rules that were assumed to be wrong. */
    public void reverseWatch() {
        tripped = !tripped;
        assumed.clear();
    }

    public void unwatch() {
        watched.clear();
        tripped = false;
        surelyTripped = false;
        assumed.clear();
    }

    void keyChanged(DatabaseKey key) {
        surelyTripped |= watched.contains(key);
        tripped |= surelyTripped;
    }

    void keyMayHaveChanged(DatabaseKey key, boolean trips, UnconfirmedRule rule) {
        if (watched.contains(key) && !tripped) {
            if (trips) {
                assumed.clear();
            }
            tripped = trips;
            assumed.add(rule);
        }
    }
}

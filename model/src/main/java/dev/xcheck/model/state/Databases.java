package dev.xcheck.model.state;

import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.profile.Trigger;
import dev.xcheck.model.reply.Bytes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A server's databases, and the settings that shape the streams in all of them. */
public final class Databases {
    /** Redis's default. */
    public static final int COUNT = 16;

    /** By number, up to the highest that has been used. */
    private final List<Keyspace> keyspaces = new ArrayList<>();

    final Set<Trigger> corruptions = EnumSet.noneOf(Trigger.class);
    final Set<Quirk> uncounted = EnumSet.noneOf(Quirk.class);
    NodeLimits limits = NodeLimits.DEFAULT;

    public Keyspace get(int number) {
        while (keyspaces.size() <= number) {
            keyspaces.add(new Keyspace(this));
        }
        return keyspaces.get(number);
    }

    /** The databases from this number on are empty. */
    public int used() {
        return keyspaces.size();
    }

    /** The keys of all of them, in order. */
    public List<DatabaseKey> keys() {
        return keys(keyspace -> keyspace.values().keySet());
    }

    /** The keys that are still here although their deadline is before this time. */
    public List<DatabaseKey> expired(long now) {
        return keys(keyspace -> keyspace.expired(now));
    }

    private List<DatabaseKey> keys(Function<Keyspace, Collection<Bytes>> chosen) {
        List<DatabaseKey> keys = new ArrayList<>();
        for (int number = 0; number < used(); number++) {
            for (Bytes name : chosen.apply(get(number))) {
                keys.add(new DatabaseKey(number, name));
            }
        }
        return keys;
    }

    public Stream<RedisStream> streams() {
        return keyspaces.stream().flatMap(Keyspace::streams);
    }

    /** The stream of this name in each database that has one. */
    Stream<RedisStream> streams(Bytes key) {
        return keyspaces.stream().flatMap(keyspace -> keyspace.stream(key).stream());
    }

    public void swap(int first, int second) {
        Keyspace moved = get(first);
        keyspaces.set(first, get(second));
        keyspaces.set(second, moved);
    }

    /** Drops every key, and takes independent copies of the other's. */
    public void load(Databases other) {
        keyspaces.clear();
        other.copyTo(this, key -> true);
    }

    /** An independent copy that has only the keys with such a name. */
    public Databases copy(Predicate<Bytes> isKept) {
        Databases copy = new Databases();
        copyTo(copy, isKept);
        copy.limits = limits;
        copy.uncounted.addAll(uncounted);
        copy.corruptions.addAll(corruptions);
        return copy;
    }

    private void copyTo(Databases target, Predicate<Bytes> isKept) {
        for (DatabaseKey key : keys()) {
            if (isKept.test(key.name())) {
                get(key.database()).copyTo(target.get(key.database()), key.name());
            }
        }
    }
}

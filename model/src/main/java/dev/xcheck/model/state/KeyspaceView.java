package dev.xcheck.model.state;

import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.profile.Trigger;
import dev.xcheck.model.reply.Bytes;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;

/** One database, for reading. */
public interface KeyspaceView {

    /** Every key with what it holds. */
    NavigableMap<Bytes, Value> values();

    /** Empty if the key is missing or holds another type. */
    Optional<? extends StreamView> stream(Bytes key);

    Stream<? extends StreamView> streams();

    NodeLimits limits();

    /** The last millisecond in which the key lives; empty if it has no time to live. */
    OptionalLong deadline(Bytes key);

    /** The keys that are still here although their deadline is before this time, the earliest first. */
    List<Bytes> expired(long now);

    /** The triggers that commands have set off so far. */
    Set<Trigger> corruptions();

    /** The defects under which the server has changed a stream's memory, and not its slot's statistics. */
    Set<Quirk> uncounted();

    /** The triggers that hold for the streams with these names as they are now, in any database. */
    Set<Trigger> triggersOf(Collection<Bytes> keys);

    /** The key's stream, or else an empty one. */
    default StreamView streamOrEmpty(Bytes key) {
        return values().get(key) instanceof StreamView stream ? stream : StreamView.empty();
    }
}

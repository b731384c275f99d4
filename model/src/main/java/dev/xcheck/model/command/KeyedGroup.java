package dev.xcheck.model.command;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.Group;
import dev.xcheck.model.state.RedisStream;
import dev.xcheck.model.state.StreamId;
import org.jspecify.annotations.Nullable;

/** The group that a command names, with its stream and key. */
record KeyedGroup(Bytes key, RedisStream stream, Group group) {
    Propagation propagation(Context context) {
        return new Propagation(this, context);
    }

    /** Removes the ID's pending record, and tells whether there was one. */
    boolean release(StreamId id, Context context) {
        boolean released = group.release(id);
        context.touchGroups(key, released);
        return released;
    }

    /** Removes the pending record of a deleted entry, and tells whether that also propagates the group's position. */
    boolean dropDangling(StreamId id, Context context) {
        boolean owned = !group.isOwnerless(id);
        if (owned) {
            // A replica drops it too, when it is told to claim it.
            propagation(context).record(id);
        } else {
            propagation(context).acknowledgement(id);
        }
        release(id, context);
        return owned;
    }

    /** Null if the key or the group is missing; refuses a key of another type. */
    static @Nullable KeyedGroup find(Bytes key, Bytes name, Context context) {
        RedisStream stream = context.stream(key);
        if (stream == null) {
            return null;
        }
        Group group = stream.groups().get(name);
        return group == null ? null : new KeyedGroup(key, stream, group);
    }

    /** For the commands that give one error for a missing key and a missing group. */
    static KeyedGroup require(Bytes key, Bytes name, Context context) {
        KeyedGroup found = find(key, name, context);
        if (found == null) {
            throw new CommandError(Errors.noKeyOrGroup(key, name));
        }
        return found;
    }

    /** For the commands that have refused a missing key already. */
    static KeyedGroup require(Bytes key, RedisStream stream, Bytes name) {
        Group group = stream.groups().get(name);
        if (group == null) {
            throw new CommandError(
                    "NOGROUP No such consumer group " + Errors.quote(name) + " for key name " + Errors.quote(key));
        }
        return new KeyedGroup(key, stream, group);
    }
}

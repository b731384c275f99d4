package dev.xcheck.model.command;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.Group;
import dev.xcheck.model.state.RedisStream;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/** Builds one of XINFO's maps. */
final class InfoMap {
    private static final int USUAL_CAPACITY = 18;

    private final List<Reply> namesAndValues = new ArrayList<>(USUAL_CAPACITY);
    private final Protocol protocol;

    InfoMap(Context context) {
        protocol = context.protocol();
    }

    /** The name is ASCII, so it needs no encoding: state dumps come this way after every step. */
    InfoMap put(String name, Reply value) {
        namesAndValues.add(Replies.bulk(new Bytes(name)));
        namesAndValues.add(value);
        return this;
    }

    InfoMap put(String name, long value) {
        return put(name, Replies.integer(value));
    }

    InfoMap put(String name, OptionalLong value) {
        return value.isPresent() ? put(name, value.getAsLong()) : put(name, protocol.nilBulk());
    }

    InfoMap put(String name, Bytes value) {
        return put(name, Replies.bulk(value));
    }

    /** Adds a group's {@code last-delivered-id}, {@code entries-read} and {@code lag}. */
    InfoMap putProgress(RedisStream stream, Group group, Context context) {
        return put("last-delivered-id", group.position().reply())
                .put("entries-read", group.entriesRead())
                .put("lag", LagCounters.lag(stream, group, context));
    }

    Reply reply() {
        return protocol.map(namesAndValues);
    }
}

package dev.xcheck.model.command;

import dev.xcheck.model.coverage.Mark;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.RedisStream;
import dev.xcheck.model.state.RemovalDecision;
import dev.xcheck.model.state.StreamId;

/** {@code XDEL key id [id ...]} */
final class XDel {
    private XDel() {}

    static Reply run(Arguments arguments, Context context) {
        Bytes key = arguments.next();
        RedisStream stream = context.stream(key);
        if (stream == null) {
            return Replies.integer(0);
        }
        context.coverage().listed(arguments.remaining());
        int length = stream.length();
        Reply deleted = Replies.count(IdArguments.strict(arguments.rest()), id -> delete(key, stream, id, context));
        context.notifyIf("xdel", key, stream.length() < length);
        return context.propagating(arguments, deleted);
    }

    /** Tells whether the entry was live. */
    static boolean delete(Bytes key, RedisStream stream, StreamId id, Context context) {
        int nodes = stream.nodes().size();
        boolean deleted = stream.delete(id);
        context.markIf(Mark.NODE_FREED_BY_DELETE, stream.nodes().size() < nodes);
        context.decide(stream, id, deleted ? RemovalDecision.DELETED : RemovalDecision.ABSENT);
        if (deleted) {
            context.announce(key, KeyEvent.ENTRIES_REMOVED);
        }
        return deleted;
    }
}

package dev.xcheck.model.command;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.Entry;
import dev.xcheck.model.state.RedisStream;
import dev.xcheck.model.state.StreamId;
import java.util.List;
import java.util.NavigableMap;

/** {@code XRANGE key start end [COUNT count]} and {@code XREVRANGE key end start [COUNT count]} */
final class XRange {
    private XRange() {}

    static Reply forward(Arguments arguments, Context context) {
        return run(false, arguments, context);
    }

    static Reply backward(Arguments arguments, Context context) {
        return run(true, arguments, context);
    }

    private static Reply run(boolean reversed, Arguments arguments, Context context) {
        Bytes key = arguments.next();
        List<Bytes> bounds = arguments.next(2);
        StreamId start = IdArguments.start(bounds.get(reversed ? 1 : 0));
        StreamId end = IdArguments.end(bounds.get(reversed ? 0 : 1));
        long count = Replies.ALL;
        while (arguments.accept("COUNT", 1)) {
            count = arguments.nextInteger();
        }
        arguments.expectEnd();

        RedisStream stream = context.stream(key);
        if (stream == null) {
            return Replies.EMPTY;
        }
        if (count <= 0) {
            return context.protocol().nilArray();
        }
        NavigableMap<StreamId, Entry> range = IdArguments.between(stream.entries(), start, end);
        return Replies.list((reversed ? range.descendingMap() : range).values(), count, Entry::reply);
    }
}

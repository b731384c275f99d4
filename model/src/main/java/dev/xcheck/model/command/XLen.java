package dev.xcheck.model.command;

import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.RedisStream;

/** {@code XLEN key} */
final class XLen {
    private XLen() {}

    static Reply run(Arguments arguments, Context context) {
        RedisStream stream = context.stream(arguments.next());
        return Replies.integer(stream == null ? 0 : stream.length());
    }
}

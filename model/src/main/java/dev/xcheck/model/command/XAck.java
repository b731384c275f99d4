package dev.xcheck.model.command;

import dev.xcheck.model.reply.Reply;

/** {@code XACK key group id [id ...]} */
final class XAck {
    private XAck() {}

    static Reply run(Arguments arguments, Context context) {
        KeyedGroup target = KeyedGroup.find(arguments.next(), arguments.next(), context);
        if (target == null) {
            return Replies.integer(0);
        }
        return context.propagating(
                arguments, Replies.count(IdArguments.strict(arguments.rest()), id -> target.release(id, context)));
    }
}

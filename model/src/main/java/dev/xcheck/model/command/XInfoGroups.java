package dev.xcheck.model.command;

import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.Group;
import dev.xcheck.model.state.RedisStream;

/** {@code XINFO GROUPS key} */
final class XInfoGroups {
    private XInfoGroups() {}

    static Reply run(Arguments arguments, Context context) {
        RedisStream stream = context.existingStream(arguments.next());
        return Replies.list(stream.groups().values(), group -> describe(stream, group, context));
    }

    private static Reply describe(RedisStream stream, Group group, Context context) {
        return new InfoMap(context)
                .put("name", group.name())
                .put("consumers", group.consumers().size())
                .put("pending", group.pending().size())
                .putProgress(stream, group, context)
                .reply();
    }
}

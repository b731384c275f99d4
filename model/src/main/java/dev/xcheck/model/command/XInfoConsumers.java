package dev.xcheck.model.command;

import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.Consumer;
import dev.xcheck.model.state.Group;

/** {@code XINFO CONSUMERS key group} */
final class XInfoConsumers {
    private XInfoConsumers() {}

    static Reply run(Arguments arguments, Context context) {
        Bytes key = arguments.next();
        Group group = KeyedGroup.require(key, context.existingStream(key), arguments.next())
                .group();
        return Replies.list(group.consumers().values(), consumer -> describe(consumer, context));
    }

    private static Reply describe(Consumer consumer, Context context) {
        long active = consumer.activeTime();
        InfoMap fields = new InfoMap(context)
                .put("name", consumer.name())
                .put("pending", consumer.pending().size())
                .put("idle", Math.max(0, context.now() - consumer.seenTime()));
        if (!context.has(Quirk.NO_ACTIVE_TIME)) {
            fields.put("inactive", active == Consumer.NEVER ? Consumer.NEVER : context.now() - active);
        }
        return fields.reply();
    }
}

package dev.xcheck.model.command;

import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.DeletePolicy;
import dev.xcheck.model.state.RedisStream;

/** {@code XDELEX key [KEEPREF|DELREF|ACKED] IDS numids id [id ...]} */
final class XDelEx {
    private XDelEx() {}

    static Reply run(Arguments arguments, Context context) {
        Bytes key = arguments.next();
        RedisStream stream = context.stream(key);
        PolicyDeletion deletion = PolicyDeletion.parse(arguments, context);
        if (stream == null) {
            return deletion.nothingFound();
        }
        context.coverage().listed(deletion.idWords().size());
        boolean releases = deletion.policy() == DeletePolicy.DELREF
                && IdArguments.strict(deletion.idWords()).stream().anyMatch(stream::isPending);
        Reply reply = deletion.forEachId(
                key,
                stream,
                id -> {
                    context.coverage().deleting(deletion.policy(), stream, id);
                    return deletion.delete(key, stream, id, null, context);
                },
                context);
        boolean deletes = reply.items().contains(PolicyDeletion.DELETED);
        context.keyspace().uncountedIf(Quirk.DELREF_MISSES_SLOT_STATS, releases && !deletes);
        if (deletes || (releases && !context.has(Quirk.DELREF_DANGLING_UNSENT))) {
            context.propagate(arguments.words());
        }
        return reply;
    }
}

package dev.xcheck.model.command;

import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.Mark;
import dev.xcheck.model.state.RedisStream;
import dev.xcheck.model.state.StreamId;

/** {@code XDELEX key [KEEPREF|DELREF|ACKED] IDS numids id [id ...]} */
final class XDelEx {
    private XDelEx() {}

    static Reply run(Arguments arguments, Context context) {
        Bytes key = arguments.next();
        RedisStream stream = context.stream(key);
        PolicyDeletion deletion = PolicyDeletion.parse(arguments);
        if (stream == null) {
            return deletion.nothingFound();
        }
        context.coverage().listed(deletion.idWords().size());
        boolean releases = deletion.policy() == DeletePolicy.DELREF
                && IdArguments.strict(deletion.idWords()).stream().anyMatch(stream::isPending);
        Reply reply = deletion.forEachId(id -> {
            context.mark(cell(deletion.policy(), stream, id));
            return deletion.delete(key, stream, id, context);
        });
        if (reply.items().contains(PolicyDeletion.DELETED)
                || (releases && !context.has(Quirk.DELREF_DANGLING_UNSENT))) {
            context.propagate(arguments.words());
        }
        return reply;
    }

    private static Mark cell(DeletePolicy policy, RedisStream stream, StreamId id) {
        boolean pending = stream.isPending(id);
        boolean unreached = id.isAbove(stream.lowestPosition());
        if (stream.entries().containsKey(id)) {
            return pending || unreached
                    ? policy.pick(
                            Mark.XDELEX_KEEPREF_LIVE_REFERENCED,
                            Mark.XDELEX_DELREF_LIVE_REFERENCED,
                            Mark.XDELEX_ACKED_LIVE_REFERENCED)
                    : policy.pick(
                            Mark.XDELEX_KEEPREF_LIVE_UNREFERENCED,
                            Mark.XDELEX_DELREF_LIVE_UNREFERENCED,
                            Mark.XDELEX_ACKED_LIVE_UNREFERENCED);
        }
        if (pending) {
            return policy.pick(
                    Mark.XDELEX_KEEPREF_ABSENT_PENDING,
                    Mark.XDELEX_DELREF_ABSENT_PENDING,
                    Mark.XDELEX_ACKED_ABSENT_PENDING);
        }
        return unreached
                ? policy.pick(
                        Mark.XDELEX_KEEPREF_ABSENT_UNREACHED,
                        Mark.XDELEX_DELREF_ABSENT_UNREACHED,
                        Mark.XDELEX_ACKED_ABSENT_UNREACHED)
                : policy.pick(
                        Mark.XDELEX_KEEPREF_ABSENT_UNREFERENCED,
                        Mark.XDELEX_DELREF_ABSENT_UNREFERENCED,
                        Mark.XDELEX_ACKED_ABSENT_UNREFERENCED);
    }
}

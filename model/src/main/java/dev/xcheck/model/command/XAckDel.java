package dev.xcheck.model.command;

import dev.xcheck.model.profile.Trigger;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.Mark;
import dev.xcheck.model.state.StreamId;

/** {@code XACKDEL key group [KEEPREF|DELREF|ACKED] IDS numids id [id ...]} */
final class XAckDel {
    private XAckDel() {}

    static Reply run(Arguments arguments, Context context) {
        KeyedGroup target = KeyedGroup.find(arguments.next(), arguments.next(), context);
        PolicyDeletion deletion = PolicyDeletion.parse(arguments);
        context.coverage().listed(deletion.idWords().size());
        if (target == null) {
            return deletion.nothingFound();
        }
        if (deletion.idWords().size() > CoverageRecorder.SHORT_LIST) {
            context.keyspace().setOff(Trigger.ACKDEL_MANY_IDS);
        }
        Reply reply = deletion.forEachId(id -> acknowledgeAndDelete(target, deletion, id, context));
        if (!reply.equals(deletion.nothingFound())) {
            context.propagate(arguments.words());
        }
        return reply;
    }

    private static Reply acknowledgeAndDelete(
            KeyedGroup target, PolicyDeletion deletion, StreamId id, Context context) {
        DeletePolicy policy = deletion.policy();
        if (!target.group().release(id)) {
            context.mark(policy.pick(
                    Mark.XACKDEL_KEEPREF_NOT_PENDING, Mark.XACKDEL_DELREF_NOT_PENDING, Mark.XACKDEL_ACKED_NOT_PENDING));
            context.decide(target.stream(), id, RemovalDecision.NOT_PENDING);
            return PolicyDeletion.NOT_FOUND;
        }
        context.mark(
                target.stream().entries().containsKey(id)
                        ? policy.pick(Mark.XACKDEL_KEEPREF_LIVE, Mark.XACKDEL_DELREF_LIVE, Mark.XACKDEL_ACKED_LIVE)
                        : policy.pick(Mark.XACKDEL_KEEPREF_GONE, Mark.XACKDEL_DELREF_GONE, Mark.XACKDEL_ACKED_GONE));
        if (deletion.delete(target.key(), target.stream(), id, context).equals(PolicyDeletion.STILL_REFERENCED)) {
            context.mark(Mark.XACKDEL_STILL_REFERENCED);
            return PolicyDeletion.STILL_REFERENCED;
        }
        // Also when the entry was gone already.
        return PolicyDeletion.DELETED;
    }
}

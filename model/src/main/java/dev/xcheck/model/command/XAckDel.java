package dev.xcheck.model.command;

import dev.xcheck.model.coverage.Mark;
import dev.xcheck.model.profile.Trigger;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.DeletePolicy;
import dev.xcheck.model.state.RemovalDecision;
import dev.xcheck.model.state.StreamId;

/** {@code XACKDEL key group [KEEPREF|DELREF|ACKED] IDS numids id [id ...]} */
final class XAckDel {
    /** See {@link Trigger#ACKDEL_MANY_IDS}. */
    private static final int MOST_SAFE_IDS = 8;

    private XAckDel() {}

    static Reply run(Arguments arguments, Context context) {
        KeyedGroup target = KeyedGroup.find(arguments.next(), arguments.next(), context);
        PolicyDeletion deletion = PolicyDeletion.parse(arguments, context);
        context.coverage().listed(deletion.idWords().size());
        if (target == null) {
            return deletion.nothingFound();
        }
        if (deletion.idWords().size() > MOST_SAFE_IDS) {
            context.keyspace().setOff(Trigger.ACKDEL_MANY_IDS);
        }
        Reply reply = deletion.forEachId(
                target.key(), target.stream(), id -> acknowledgeAndDelete(target, deletion, id, context), context);
        if (!reply.equals(deletion.nothingFound())) {
            context.propagate(arguments.words());
        }
        return reply;
    }

    private static Reply acknowledgeAndDelete(
            KeyedGroup target, PolicyDeletion deletion, StreamId id, Context context) {
        DeletePolicy policy = deletion.policy();
        if (!target.release(id, context)) {
            context.mark(Mark.of("XACKDEL", policy, "NOT_PENDING"));
            context.decide(target.stream(), id, RemovalDecision.NOT_PENDING);
            return PolicyDeletion.NOT_FOUND;
        }
        context.mark(Mark.of("XACKDEL", policy, target.stream().entries().containsKey(id) ? "LIVE" : "GONE"));
        if (deletion.delete(target.key(), target.stream(), id, target.group(), context)
                .equals(PolicyDeletion.STILL_REFERENCED)) {
            context.mark(Mark.XACKDEL_STILL_REFERENCED);
            return PolicyDeletion.STILL_REFERENCED;
        }
        // Also when the entry was gone already.
        return PolicyDeletion.DELETED;
    }
}

package dev.xcheck.model.command;

import dev.xcheck.model.coverage.Mark;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.profile.Trigger;
import dev.xcheck.model.state.RedisStream;
import dev.xcheck.model.state.RemovalDecision;
import dev.xcheck.model.state.StreamId;

/** Which groups refer to an ID, as ACKED asks: those that have not reached it, or have it pending, deleted or not. */
final class GroupReferences {
    private GroupReferences() {}

    static boolean isReferenced(RedisStream stream, StreamId id, Context context) {
        RemovalDecision decision = decide(stream, id, context);
        context.decide(stream, id, decision);
        return decision != RemovalDecision.NO_GROUPS && decision != RemovalDecision.ACKNOWLEDGED;
    }

    private static RemovalDecision decide(RedisStream stream, StreamId id, Context context) {
        if (stream.groups().isEmpty()) {
            context.mark(Mark.REFERENCE_NO_GROUPS);
            return RemovalDecision.NO_GROUPS;
        }
        if (stream.wasLoadedWithoutRecords()) {
            context.keyspace().setOff(Trigger.ACKED_AFTER_LOAD);
        }
        StreamId rememberedFloor = stream.recallFloor();
        if (id.isAbove(stream.lowestPosition())) {
            context.mark(Mark.REFERENCE_UNREACHED);
            return RemovalDecision.UNREACHED;
        }
        if (stream.isPending(id)) {
            context.mark(Mark.REFERENCE_PENDING);
            return RemovalDecision.PENDING;
        }
        if (id.isAbove(rememberedFloor)) {
            context.mark(Mark.REFERENCE_UNREACHED_BY_DESTROYED_GROUP);
            return context.has(Quirk.ACKED_AFTER_DESTROY)
                    ? RemovalDecision.UNREACHED_BY_DESTROYED_GROUP
                    : RemovalDecision.ACKNOWLEDGED;
        }
        context.mark(Mark.REFERENCE_NONE);
        return RemovalDecision.ACKNOWLEDGED;
    }

    /** What DELREF does: removes the ID's pending records. */
    static void release(RedisStream stream, StreamId id, Context context) {
        context.decide(stream, id, RemovalDecision.RELEASED);
        stream.releaseEverywhere(id);
    }
}

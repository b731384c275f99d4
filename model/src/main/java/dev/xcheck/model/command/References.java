package dev.xcheck.model.command;

import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.profile.Trigger;
import dev.xcheck.model.state.Mark;
import dev.xcheck.model.state.RedisStream;
import dev.xcheck.model.state.StreamId;

/** What ACKED asks: an ID is referenced if some group has not reached it or has it pending, entry or no entry. */
final class References {
    private References() {}

    static boolean isReferenced(RedisStream stream, StreamId id, Context context) {
        Fate fate = judge(stream, id, context);
        context.decide(stream, id, fate);
        return fate != Fate.NO_GROUPS && fate != Fate.ACKNOWLEDGED;
    }

    private static Fate judge(RedisStream stream, StreamId id, Context context) {
        if (stream.groups().isEmpty()) {
            context.mark(Mark.REFERENCE_NO_GROUPS);
            return Fate.NO_GROUPS;
        }
        if (stream.wasLoadedWithoutRecords()) {
            context.keyspace().setOff(Trigger.ACKED_AFTER_LOAD);
        }
        StreamId rememberedFloor = stream.recallFloor();
        if (id.isAbove(stream.lowestPosition())) {
            context.mark(Mark.REFERENCE_UNREACHED);
            return Fate.UNREACHED;
        }
        if (stream.isPending(id)) {
            context.mark(Mark.REFERENCE_PENDING);
            return Fate.PENDING;
        }
        if (id.isAbove(rememberedFloor)) {
            context.mark(Mark.REFERENCE_UNREACHED_BY_DESTROYED_GROUP);
            return context.has(Quirk.ACKED_AFTER_DESTROY) ? Fate.UNREACHED_BY_DESTROYED_GROUP : Fate.ACKNOWLEDGED;
        }
        context.mark(Mark.REFERENCE_NONE);
        return Fate.ACKNOWLEDGED;
    }

    /** What DELREF does: removes the ID's pending records. */
    static void release(RedisStream stream, StreamId id, Context context) {
        context.decide(stream, id, Fate.RELEASED);
        stream.releaseEverywhere(id);
    }
}

package dev.xcheck.model.command;

import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.state.Mark;
import dev.xcheck.model.state.RedisStream;
import dev.xcheck.model.state.StreamId;

/** What ACKED asks: an ID is referenced if some group has not reached it or has it pending, entry or no entry. */
final class References {
    private References() {}

    static boolean isReferenced(RedisStream stream, StreamId id, Context context) {
        if (stream.groups().isEmpty()) {
            context.mark(Mark.REFERENCE_NO_GROUPS);
            return false;
        }
        StreamId rememberedFloor = stream.recallFloor();
        if (id.isAbove(stream.lowestPosition())) {
            context.mark(Mark.REFERENCE_UNREACHED);
            return true;
        }
        if (stream.isPending(id)) {
            context.mark(Mark.REFERENCE_PENDING);
            return true;
        }
        if (id.isAbove(rememberedFloor)) {
            context.mark(Mark.REFERENCE_UNREACHED_BY_DESTROYED_GROUP);
            return context.has(Quirk.ACKED_AFTER_DESTROY);
        }
        context.mark(Mark.REFERENCE_NONE);
        return false;
    }
}

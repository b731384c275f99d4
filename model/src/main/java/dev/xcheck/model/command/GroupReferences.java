package dev.xcheck.model.command;

import dev.xcheck.model.coverage.Mark;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.profile.Trigger;
import dev.xcheck.model.profile.UnconfirmedRule;
import dev.xcheck.model.state.Group;
import dev.xcheck.model.state.RedisStream;
import dev.xcheck.model.state.RemovalDecision;
import dev.xcheck.model.state.StreamId;
import org.jspecify.annotations.Nullable;

/** Which groups refer to an ID, as ACKED asks: those that have not reached it, or have it pending, deleted or not. */
final class GroupReferences {
    private GroupReferences() {}

    /** {@code acknowledging} is the group that XACKDEL names. */
    static boolean isReferenced(RedisStream stream, StreamId id, @Nullable Group acknowledging, Context context) {
        RemovalDecision decision = decide(stream, id, acknowledging, context);
        context.decide(stream, id, decision);
        return decision != RemovalDecision.NO_GROUPS && decision != RemovalDecision.ACKNOWLEDGED;
    }

    /** Whether some group's position protects the ID. */
    private static boolean isUnreached(
            RedisStream stream, StreamId id, @Nullable Group acknowledging, Context context) {
        if (!id.isAbove(stream.lowestPosition())) {
            return false;
        }
        boolean absent =
                context.has(Quirk.ACKED_IGNORES_ABSENT) && !stream.entries().containsKey(id);
        boolean onlyByOwnGroup = context.has(Quirk.ACKDEL_IGNORES_OWN_GROUP)
                && stream.groups().values().stream()
                        .noneMatch(group -> group != acknowledging && id.isAbove(group.position()));
        return !context.assumeIf(UnconfirmedRule.ACKED_ABSENT, absent)
                && !context.assumeIf(UnconfirmedRule.ACKED_OWN_GROUP, onlyByOwnGroup);
    }

    private static RemovalDecision decide(
            RedisStream stream, StreamId id, @Nullable Group acknowledging, Context context) {
        if (stream.groups().isEmpty()) {
            context.mark(Mark.REFERENCE_NO_GROUPS);
            return RemovalDecision.NO_GROUPS;
        }
        if (stream.wasLoadedWithoutRecords()) {
            context.keyspace().setOff(Trigger.ACKED_AFTER_LOAD);
        }
        StreamId rememberedFloor = stream.recallFloor();
        if (isUnreached(stream, id, acknowledging, context)) {
            context.mark(Mark.REFERENCE_UNREACHED);
            return RemovalDecision.UNREACHED;
        }
        if (stream.isPending(id)) {
            context.mark(Mark.REFERENCE_PENDING);
            return RemovalDecision.PENDING;
        }
        if (id.isAbove(rememberedFloor) && !id.isAbove(stream.lowestPosition())) {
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

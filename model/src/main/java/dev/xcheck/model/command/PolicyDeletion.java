package dev.xcheck.model.command;

import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.profile.UnconfirmedRule;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.DeletePolicy;
import dev.xcheck.model.state.Group;
import dev.xcheck.model.state.RedisStream;
import dev.xcheck.model.state.StreamId;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * {@code [KEEPREF|DELREF|ACKED] IDS numids id [id ...]}, in either order: what XDELEX and XACKDEL share.
 *
 * @param idWords not yet parsed, since a missing key or group is answered without a look at them
 */
record PolicyDeletion(DeletePolicy policy, List<Bytes> idWords) {
    static final Reply NOT_FOUND = Replies.integer(-1);
    static final Reply DELETED = Replies.integer(1);
    static final Reply STILL_REFERENCED = Replies.integer(2);

    static PolicyDeletion parse(Arguments arguments, Context context) {
        return context.has(Quirk.DELETE_ORDER_FIXED) ? parseInOrder(arguments, context) : parseInAnyOrder(arguments);
    }

    private static PolicyDeletion parseInOrder(Arguments arguments, Context context) {
        DeletePolicy policy = arguments.accept(DeletePolicy.class);
        try {
            if (!arguments.accept("IDS", 1)) {
                throw new CommandError(Errors.SYNTAX);
            }
            long count = parseCount(arguments);
            List<Bytes> idWords = arguments.rest();
            if (count != idWords.size()) {
                context.assumeIf(
                        UnconfirmedRule.DELETE_ORDER,
                        count < idWords.size()
                                && StreamId.parse(idWords.get((int) count), 0).isEmpty());
                throw new CommandError(Errors.SYNTAX);
            }
            return new PolicyDeletion(policy == null ? DeletePolicy.KEEPREF : policy, idWords);
        } catch (CommandError error) {
            context.assumeIf(UnconfirmedRule.DELETE_ERRORS, true);
            throw error;
        }
    }

    private static PolicyDeletion parseInAnyOrder(Arguments arguments) {
        DeletePolicy policy = null;
        List<Bytes> idWords = List.of();
        while (arguments.hasNext()) {
            if (arguments.accept("IDS", 1)) {
                idWords = parseIdWords(arguments);
                continue;
            }
            policy = policy == null ? arguments.accept(DeletePolicy.class) : null;
            if (policy == null) {
                throw new CommandError(Errors.SYNTAX);
            }
        }
        return new PolicyDeletion(policy == null ? DeletePolicy.KEEPREF : policy, idWords);
    }

    private static long parseCount(Arguments arguments) {
        long count = arguments.next().integer().orElse(0);
        if (count <= 0) {
            throw new CommandError("ERR Number of IDs must be a positive integer");
        }
        return count;
    }

    private static List<Bytes> parseIdWords(Arguments arguments) {
        long count = parseCount(arguments);
        if (count > arguments.remaining()) {
            throw new CommandError("ERR The `numids` parameter must match the number of arguments");
        }
        return arguments.next((int) count);
    }

    Reply nothingFound() {
        return Replies.list(idWords, word -> NOT_FOUND);
    }

    /** Handles the IDs in argument order, so that each sees the effects of those before it. */
    Reply forEachId(Bytes key, RedisStream stream, Function<StreamId, Reply> handler, Context context) {
        int length = stream.length();
        Reply reply = Replies.list(IdArguments.strict(idWords), handler);
        context.assumeIf(UnconfirmedRule.DELETE_EVENTS, context.has(Quirk.DELETE_ORDER_FIXED));
        context.notifyIf("xdel", key, stream.length() < length);
        return reply;
    }

    /** Applies the policy to one ID, and then deletes its entry unless the policy spares it. */
    Reply delete(Bytes key, RedisStream stream, StreamId id, @Nullable Group acknowledging, Context context) {
        if (policy == DeletePolicy.ACKED && GroupReferences.isReferenced(stream, id, acknowledging, context)) {
            return STILL_REFERENCED;
        }
        if (policy == DeletePolicy.DELREF) {
            if (stream.isPending(id)) {
                context.touchGroups(key, true);
            }
            GroupReferences.release(stream, id, context);
        }
        return XDel.delete(key, stream, id, context) ? DELETED : NOT_FOUND;
    }
}

package dev.xcheck.model.command;

import dev.xcheck.model.coverage.Mark;
import dev.xcheck.model.profile.Feature;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.profile.UnconfirmedRule;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.BlockedRead;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * {@code [GROUP group consumer] [limits] [BLOCK milliseconds] [CLAIM min-idle-time] [NOACK] STREAMS key [key ...]
 * id [id ...]}: what XREAD and XREADGROUP share.
 *
 * @param blockMillis zero to wait for good; empty not to wait
 * @param minIdle how long a record must have been idle to be claimed; empty to claim none
 */
record ReadArguments(
        Optional<Member> member,
        ReadLimits limits,
        OptionalLong blockMillis,
        OptionalLong minIdle,
        boolean noAck,
        List<Bytes> keys,
        List<Bytes> ids) {
    record Member(Bytes group, Bytes consumer) {}

    static ReadArguments parse(Arguments arguments, boolean inGroup, Context context) {
        Optional<Member> member = Optional.empty();
        ReadLimits limits = ReadLimits.NONE;
        OptionalLong blockMillis = OptionalLong.empty();
        OptionalLong minIdle = OptionalLong.empty();
        boolean noAck = false;
        while (!arguments.accept("STREAMS", 1)) {
            ReadLimits changed = limits.accept(arguments, context);
            if (changed != null) {
                limits = changed;
            } else if (arguments.accept("BLOCK", 1)) {
                blockMillis = OptionalLong.of(parseTimeout(arguments, context));
            } else if (arguments.accept("GROUP", 2)) {
                refuseOutsideGroup("GROUP", inGroup);
                member = Optional.of(new Member(arguments.next(), arguments.next()));
            } else if (context.has(Feature.READ_CLAIM) && arguments.accept("CLAIM", 1)) {
                refuseOutsideGroup("CLAIM", inGroup);
                minIdle = OptionalLong.of(parseMinIdle(arguments));
            } else if (arguments.accept("NOACK")) {
                refuseOutsideGroup("NOACK", inGroup);
                noAck = true;
            } else {
                context.assumeIf(UnconfirmedRule.READ_LIMIT_ERRORS, limits.areInConflict());
                throw new CommandError(Errors.SYNTAX);
            }
        }
        context.assumeIf(
                UnconfirmedRule.READ_LIMIT_ERRORS,
                limits.areInConflict() && (arguments.remaining() % 2 != 0 || (inGroup && member.isEmpty())));
        List<Bytes> keys = parseKeys(arguments, inGroup, context);
        context.markIf(Mark.READ_OF_ONE_KEY_TWICE, keys.lastIndexOf(keys.get(0)) > 0);
        return new ReadArguments(member, limits, blockMillis, minIdle, noAck, keys, arguments.rest());
    }

    private static List<Bytes> parseKeys(Arguments arguments, boolean inGroup, Context context) {
        if (arguments.remaining() % 2 != 0) {
            throw new CommandError(unbalanced(inGroup, context));
        }
        return arguments.next(arguments.remaining() / 2);
    }

    private static String unbalanced(boolean inGroup, Context context) {
        String error = "ERR Unbalanced %s list of streams: for each stream key %s must be specified.";

        if (context.has(Quirk.UNBALANCED_NAMES_XREAD)) {
            return error.formatted("XREAD", "an ID or '$'");
        }
        String xreadIds = context.has(Quirk.UNBALANCED_OMITS_PLUS) ? "an ID or '$'" : "an ID, '+', or '$'";
        return inGroup ? error.formatted("'xreadgroup'", "an ID or '>'") : error.formatted("'xread'", xreadIds);
    }

    private static long parseTimeout(Arguments arguments, Context context) {
        if (context.caller() == Context.Caller.SCRIPT && context.has(Quirk.SCRIPTS_REFUSE_BLOCK)) {
            throw new CommandError("ERR " + arguments.words().get(0).beforeNul()
                    + " command is not allowed with BLOCK option from scripts");
        }
        long millis = arguments.nextInteger("ERR timeout is not an integer or out of range");
        if (millis < 0) {
            throw new CommandError("ERR timeout is negative");
        }
        boolean overflows = millis > Long.MAX_VALUE - context.now();
        if (overflows && !context.has(Quirk.TIMEOUT_UNBOUNDED)) {
            throw new CommandError("ERR timeout is out of range");
        }
        return overflows ? 0 : millis;
    }

    private static long parseMinIdle(Arguments arguments) {
        long millis = arguments.nextInteger("ERR min-idle-time is not an integer or out of range");
        if (millis < 0) {
            throw new CommandError("ERR min-idle-time must be a positive integer");
        }
        return millis;
    }

    private static void refuseOutsideGroup(String option, boolean inGroup) {
        if (!inGroup) {
            throw new CommandError(
                    "ERR The " + option + " option is only supported by XREADGROUP. You called XREAD instead.");
        }
    }

    /**
     * Answers with what was found, or else blocks the client if it asked for that.
     *
     * @param found keys and their entries, alternating
     * @param retry the command to run when the client is woken
     */
    Reply answer(List<Reply> found, List<Bytes> retry, Context context) {
        if (found.isEmpty()) {
            blockMillis.ifPresent(millis -> block(millis, retry, context));
            return context.protocol().nilArray();
        }
        if (context.protocol() == Protocol.RESP3) {
            return new Reply.Pairs(found);
        }
        List<Reply> pairs = new ArrayList<>();
        for (int i = 0; i < found.size(); i += 2) {
            pairs.add(Replies.array(found.get(i), found.get(i + 1)));
        }
        return new Reply.Array(pairs);
    }

    private void block(long millis, List<Bytes> retry, Context context) {
        if (context.caller() != Context.Caller.CLIENT) {
            context.mark(Mark.BLOCK_SKIPPED_IN_TRANSACTION);
            return;
        }
        context.mark(Mark.BLOCK_STARTED);
        long deadline = millis == 0 ? Long.MAX_VALUE : context.now() + millis;
        Optional<BlockedRead.Claiming> claiming = member.filter(reader -> minIdle.isPresent())
                .map(reader -> new BlockedRead.Claiming(reader.group(), minIdle.getAsLong(), context.now()));
        context.clients()
                .block(
                        context.client(),
                        new BlockedRead(List.copyOf(retry), List.copyOf(keys), member.isPresent(), deadline, claiming));
    }
}

package dev.xcheck.model.command;

import dev.xcheck.model.coverage.Mark;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.PendingEntry;
import dev.xcheck.model.state.StreamId;
import java.util.List;
import java.util.OptionalLong;

/** {@code XNACK key group SILENT|FAIL|FATAL IDS numids id [id ...] [RETRYCOUNT count] [FORCE]} */
record XNack(KeyedGroup target, Mode mode, List<StreamId> ids, OptionalLong retryCount, boolean force) {
    /** What becomes of the delivery count. */
    enum Mode {
        SILENT,
        FAIL,
        FATAL;

        long apply(long deliveryCount) {
            return switch (this) {
                case SILENT -> Math.max(0, deliveryCount - 1);
                case FAIL -> deliveryCount;
                case FATAL -> Long.MAX_VALUE;
            };
        }
    }

    static Reply run(Arguments arguments, Context context) {
        return context.propagating(arguments, parse(arguments, context).apply(context));
    }

    private static XNack parse(Arguments arguments, Context context) {
        KeyedGroup target = KeyedGroup.require(arguments.next(), arguments.next(), context);
        Mode mode = arguments.accept(Mode.class);
        if (mode == null) {
            throw new CommandError("ERR mode must be SILENT, FAIL, or FATAL");
        }
        List<Bytes> idWords = List.of();
        OptionalLong retryCount = OptionalLong.empty();
        boolean force = false;
        while (arguments.hasNext()) {
            if (arguments.accept("IDS", 1)) {
                idWords = parseIdWords(arguments);
            } else if (arguments.accept("RETRYCOUNT", 1)) {
                retryCount = OptionalLong.of(arguments.nextInteger());
                if (retryCount.getAsLong() < 0) {
                    throw new CommandError("ERR Invalid RETRYCOUNT value, must be >= 0");
                }
            } else if (arguments.accept("FORCE")) {
                force = true;
            } else {
                throw new CommandError("ERR Unrecognized XNACK option " + Errors.quote(arguments.peek()));
            }
        }
        if (idWords.isEmpty()) {
            throw new CommandError("ERR syntax error, expected IDS keyword");
        }
        return new XNack(target, mode, IdArguments.strict(idWords), retryCount, force);
    }

    private static List<Bytes> parseIdWords(Arguments arguments) {
        long count = arguments.next().integer().orElse(0);
        if (count <= 0 || count > Integer.MAX_VALUE) {
            throw new CommandError("ERR numids must be a positive integer");
        }
        if (count > arguments.remaining()) {
            throw new CommandError("ERR number of IDs doesn't match numids");
        }
        return arguments.next((int) count);
    }

    private Reply apply(Context context) {
        return Replies.count(ids, id -> disown(id, context));
    }

    private boolean disown(StreamId id, Context context) {
        PendingEntry record = target.group().pending().get(id);
        boolean live = target.stream().entries().containsKey(id);
        if (record == null && !(force && live)) {
            context.mark(Mark.XNACK_NOT_PENDING);
            return false;
        }
        context.coverage().disowning(record, live);
        long deliveryCount = record == null ? 0 : record.deliveryCount();
        context.markIf(Mark.XNACK_SILENT_AT_ZERO, mode == Mode.SILENT && deliveryCount == 0);
        target.group().assign(PendingEntry.ownerless(id, retryCount.orElse(mode.apply(deliveryCount))));
        context.announce(target.key(), KeyEvent.RECORDS_RELEASED);
        context.touchGroups(target.key(), true);
        return true;
    }
}

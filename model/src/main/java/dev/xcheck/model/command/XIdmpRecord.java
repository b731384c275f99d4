package dev.xcheck.model.command;

import dev.xcheck.model.coverage.Mark;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.ProducersView;
import dev.xcheck.model.state.RedisStream;
import dev.xcheck.model.state.StreamId;
import java.util.List;
import java.util.Optional;

/** {@code XIDMPRECORD key producer iid id} */
final class XIdmpRecord {
    private XIdmpRecord() {}

    static Reply run(Arguments arguments, Context context) {
        Bytes key = arguments.next();
        Bytes producer = arguments.next();
        Bytes iid = arguments.next();
        StreamId id = IdArguments.strict(arguments.next());
        if (producer.length() == 0) {
            throw new CommandError("ERR producer ID must be non-empty");
        }
        if (iid.length() == 0) {
            throw new CommandError("ERR idempotent ID must be non-empty");
        }
        RedisStream stream = context.existingStream(key);
        if (!stream.entries().containsKey(id)) {
            throw new CommandError("ERR No such message in stream");
        }
        ProducersView.Pair pair = new ProducersView.Pair(producer, List.of(iid));
        Optional<StreamId> earlier = IdempotenceOption.isDecidedByPrimary(context)
                ? Optional.empty()
                : stream.producers().recall(pair);
        if (earlier.isEmpty()) {
            context.mark(Mark.XIDMPRECORD_NEW);
            boolean evicted = stream.producers()
                    .remember(pair, id, context.now(), context.server().profile());
            context.markIf(Mark.IDMP_OLDEST_EVICTED, evicted);
            context.propagate(arguments.words());
            context.touchGroups(key, true);
        } else if (earlier.get().equals(id)) {
            context.mark(Mark.XIDMPRECORD_REPEATED);
        } else {
            context.mark(Mark.XIDMPRECORD_CONFLICT);
            throw new CommandError("ERR IID already exists for this producer with a different stream ID");
        }
        return Reply.Status.OK;
    }
}

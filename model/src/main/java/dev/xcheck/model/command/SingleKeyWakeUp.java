package dev.xcheck.model.command;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.BlockedRead;
import dev.xcheck.model.state.Group;
import dev.xcheck.model.state.RedisStream;
import dev.xcheck.model.state.StreamId;
import java.util.List;
import java.util.Optional;

/**
 * How Redis 7.0 wakes a blocked reader: it is served from the one ready key, as soon as that stream's last ID is above
 * the reader's, even if the entry has gone again. Until then it keeps its place in the queue.
 */
record SingleKeyWakeUp(ReadArguments read, Bytes key, RedisStream stream, Context context) {
    private static final long DEFAULT_COUNT = 1_000;

    /** Empty if the reader stays blocked. */
    static Optional<Reply> serve(Bytes key, BlockedRead wait, Context context) {
        Optional<RedisStream> stream = context.keyspace().stream(key);
        if (stream.isEmpty()) {
            return failure("UNBLOCKED the stream key no longer exists");
        }
        ReadArguments read = ReadArguments.parse(new Arguments(wait.words(), 1), wait.inGroup(), context);
        SingleKeyWakeUp wake = new SingleKeyWakeUp(read, key, stream.get(), context);
        return read.member().isPresent() ? wake.member(read.member().get()) : wake.plainReader();
    }

    private Optional<Reply> plainReader() {
        StreamId after = IdArguments.strict(read.ids().get(read.keys().indexOf(key)));
        return stream.lastId().isAbove(after)
                ? answer(budget().take(stream.entries().tailMap(after, false).values()))
                : Optional.empty();
    }

    private Optional<Reply> member(ReadArguments.Member member) {
        Group group = stream.groups().get(member.group());
        if (group == null) {
            return failure("NOGROUP the consumer group this client was blocked on no longer exists");
        }
        if (!stream.lastId().isAbove(group.position())) {
            return Optional.empty();
        }
        XReadGroup part = new XReadGroup(read, new KeyedGroup(key, stream, group), StreamId.MAX);
        part.see(member.consumer(), context);
        return answer(new Reply.Array(part.newEntries(member.consumer(), budget(), row -> row, context)));
    }

    private ReadBudget budget() {
        long count = read.limits().count();
        return new ReadBudget(new ReadLimits(count == 0 ? DEFAULT_COUNT : count, Replies.ALL, Replies.ALL), context);
    }

    private Optional<Reply> answer(Reply entries) {
        return Optional.of(read.answer(List.of(Replies.bulk(key), entries), List.of(), context));
    }

    private static Optional<Reply> failure(String error) {
        return Optional.of(new Reply.Failure(Bytes.of(error)));
    }
}

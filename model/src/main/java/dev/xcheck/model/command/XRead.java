package dev.xcheck.model.command;

import dev.xcheck.model.coverage.Mark;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.Entry;
import dev.xcheck.model.state.RedisStream;
import dev.xcheck.model.state.StreamId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** {@code XREAD [limits] [BLOCK milliseconds] STREAMS key [key ...] id|$|+ [id|$|+ ...]} */
final class XRead {
    private XRead() {}

    static Reply run(Arguments arguments, Context context) {
        ReadArguments read = ReadArguments.parse(arguments, false, context);
        List<Bytes> retry = new ArrayList<>(arguments.words());
        List<Bytes> retryIds = retry.subList(retry.size() - read.ids().size(), retry.size());
        List<Collection<Entry>> unread = read.limits()
                .lookUp(
                        () -> IntStream.range(0, read.keys().size())
                                .mapToObj(i -> select(
                                        context.stream(read.keys().get(i)),
                                        read.ids().get(i),
                                        context))
                                .toList(),
                        context);
        ReadBudget budget = new ReadBudget(read.limits(), context);
        List<Reply> found = new ArrayList<>();
        for (int i = 0; i < read.keys().size(); i++) {
            Bytes key = read.keys().get(i);
            if (read.ids().get(i).is("$")) {
                // However long the client waits, $ goes on meaning this ID.
                context.mark(Mark.XREAD_FROM_LAST_ID);
                retryIds.set(i, context.keyspace().streamOrEmpty(key).lastId().bytes());
            } else if (!unread.get(i).isEmpty() && budget.admitsStream(key)) {
                context.mark(read.ids().get(i).is("+") ? Mark.XREAD_LAST_ENTRY : Mark.XREAD_ABOVE_ID);
                found.add(Replies.bulk(key));
                found.add(budget.take(unread.get(i)));
            }
        }
        return read.answer(found, retry, context);
    }

    private static Collection<Entry> select(@Nullable RedisStream found, Bytes id, Context context) {
        RedisStream stream = found == null ? new RedisStream() : found;
        NavigableMap<StreamId, Entry> entries = stream.entries();
        if (id.is("$")) {
            return List.of();
        }
        if (id.is(">")) {
            throw new CommandError("ERR The > ID can be specified only when calling XREADGROUP"
                    + " using the GROUP <group> <consumer> option.");
        }
        if (id.is("+") && !context.has(Quirk.NO_READ_LAST)) {
            if (found != null && found.lastId().equals(StreamId.MIN) && context.has(Quirk.PLUS_REFUSES_UNUSED)) {
                throw new CommandError("ERR the stream last element ID is 0-0");
            }
            StreamId last =
                    entries.isEmpty() || context.has(Quirk.PLUS_DELETED_TAIL) ? stream.lastId() : entries.lastKey();
            return entries.tailMap(last, true).values();
        }
        return entries.tailMap(IdArguments.strict(id), false).values();
    }
}

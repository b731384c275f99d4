package dev.xcheck.planted;

import dev.xcheck.model.reply.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;

/**
 * A place inside a reply.
 *
 * @param name such as {@code reply.groups.0.lag}
 * @param path the index in each aggregate on the way. A map's names count as items, as they do in RESP2
 * @param inMap whether the item before it is its name
 */
record ReplyField(String name, List<Integer> path, boolean inMap) {
    private static final ReplyField WHOLE = new ReplyField("reply", List.of(), false);

    /** The places inside a RESP3 reply, which unlike RESP2 tells maps from lists. */
    static Stream<ReplyField> allIn(Reply reply) {
        return WHOLE.within(reply);
    }

    /** The reply after an edit of the aggregate that holds this field, given its items and the field's index. */
    Reply edit(Reply reply, ObjIntConsumer<List<Reply>> edit) {
        return edit(reply, 0, edit);
    }

    private Reply edit(Reply reply, int depth, ObjIntConsumer<List<Reply>> edit) {
        int index = path.get(depth);
        if (index >= reply.items().size()) {
            return reply;
        }
        List<Reply> items = new ArrayList<>(reply.items());
        if (depth == path.size() - 1) {
            edit.accept(items, index);
        } else {
            items.set(index, edit(items.get(index), depth + 1, edit));
        }
        return reply instanceof Reply.Pairs ? new Reply.Pairs(items) : new Reply.Array(items);
    }

    private Stream<ReplyField> within(Reply reply) {
        List<Reply> items = reply.items();
        boolean isMap = reply instanceof Reply.Pairs;
        int end = isList(items) ? Math.min(1, items.size()) : items.size();
        return Stream.iterate(isMap ? 1 : 0, i -> i < end, i -> i + (isMap ? 2 : 1))
                .flatMap(i -> {
                    String part =
                            isMap ? ((Reply.Bulk) items.get(i - 1)).value().chars() : i.toString();
                    ReplyField field = new ReplyField(
                            name + "." + part,
                            Stream.concat(path.stream(), Stream.of(i)).toList(),
                            isMap);
                    return Stream.concat(Stream.of(field), field.within(items.get(i)));
                });
    }

    /** Records, or lines of help, are alike, so the first stands for all. */
    private static boolean isList(List<Reply> items) {
        return items.stream().allMatch(item -> !item.items().isEmpty() || item instanceof Reply.Status);
    }
}

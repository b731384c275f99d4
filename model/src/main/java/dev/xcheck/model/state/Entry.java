package dev.xcheck.model.state;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import java.util.ArrayList;
import java.util.List;

/**
 * A live entry.
 *
 * @param fields names and values, alternating
 * @param node the key of the node that holds it
 * @param reply the entry as every command shows it, made once because state dumps show it after every step
 */
public record Entry(StreamId id, List<Bytes> fields, StreamId node, Reply reply) {
    static Entry of(StreamId id, List<Bytes> fields, StreamId node) {
        List<Reply> bulks = new ArrayList<>(fields.size());
        for (Bytes field : fields) {
            bulks.add(new Reply.Bulk(field));
        }
        Reply reply = Reply.Array.of(id.reply(), new Reply.Array(bulks));
        return new Entry(id, List.copyOf(fields), node, reply);
    }

    public Reply idReply() {
        return reply.items().get(0);
    }
}

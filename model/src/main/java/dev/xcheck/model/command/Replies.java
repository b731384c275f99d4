package dev.xcheck.model.command;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/** Short ways to make replies. */
final class Replies {
    /** The count that cuts nothing. */
    static final long ALL = Long.MAX_VALUE;

    static final Reply EMPTY = Reply.Array.of();

    private Replies() {}

    static Reply integer(long value) {
        return Reply.Int.of(value);
    }

    static Reply flag(boolean value) {
        return integer(value ? 1 : 0);
    }

    /** The number of items for which the action, done in order, succeeds. */
    static <T> Reply count(List<T> items, Predicate<T> action) {
        long successes = 0;
        for (T item : items) {
            if (action.test(item)) {
                successes++;
            }
        }
        return integer(successes);
    }

    static Reply bulk(Bytes value) {
        return new Reply.Bulk(value);
    }

    static Reply status(String text) {
        return new Reply.Status(Bytes.of(text));
    }

    static Reply array(Reply... items) {
        return Reply.Array.of(items);
    }

    /** The replies for at most {@code count} items, made in order. */
    static <T> Reply list(Iterable<T> items, long count, Function<T, Reply> reply) {
        List<Reply> replies = new ArrayList<>();
        for (Iterator<T> rest = items.iterator(); replies.size() < count && rest.hasNext(); ) {
            replies.add(reply.apply(rest.next()));
        }
        return new Reply.Array(replies);
    }

    static <T> Reply list(Iterable<T> items, Function<T, Reply> reply) {
        return list(items, ALL, reply);
    }
}

package dev.xcheck.model.reply;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A reply exactly as the wire has it: two replies are equal only if their frames are. Its {@code toString} is one line
 * of printable ASCII with nothing lost, such as {@code [1, "a", (nil array)]}.
 */
public sealed interface Reply {
    /** A simple string. */
    record Status(Bytes text) implements Reply {
        public static final Status OK = new Status(Bytes.of("OK"));
        public static final Status QUEUED = new Status(Bytes.of("QUEUED"));

        @Override
        public String toString() {
            return Quoting.escape(text.chars());
        }
    }

    /** An error, from its code on, such as {@code ERR syntax error}. */
    record Failure(Bytes text) implements Reply {
        /** The first word, which programs act on. */
        public String code() {
            return text.chars().split(" ", 2)[0];
        }

        @Override
        public String toString() {
            return "(error) " + Quoting.escape(text.chars());
        }
    }

    record Int(long value) implements Reply {
        private static final Int[] SMALL =
                LongStream.range(0, 1024).mapToObj(Int::new).toArray(Int[]::new);

        /** Shares the small ones, of which dumps are full. */
        public static Int of(long value) {
            return value >= 0 && value < SMALL.length ? SMALL[(int) value] : new Int(value);
        }

        @Override
        public String toString() {
            return "(integer) " + value;
        }
    }

    record Bulk(Bytes value) implements Reply {
        @Override
        public String toString() {
            return Quoting.quote(value);
        }
    }

    /** RESP2 has two kinds of nil and RESP3 a third. Client libraries can tell them apart. */
    enum Nil implements Reply {
        BULK,
        ARRAY,
        RESP3;

        @Override
        public String toString() {
            return this == BULK ? "(nil)" : this == ARRAY ? "(nil array)" : "(null)";
        }
    }

    record Array(List<Reply> items) implements Reply {
        /** In the kind of list that all others have, since comparing is twice as quick with only one. */
        public static Array of(Reply... items) {
            List<Reply> list = new ArrayList<>(items.length);
            for (Reply item : items) {
                list.add(item);
            }
            return new Array(list);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return this == other || (other instanceof Array array && same(items, array.items));
        }

        @Override
        public String toString() {
            return items.isEmpty() ? "(empty array)" : ReplyText.list(items);
        }

        @Override
        public int hashCode() {
            return items.hashCode();
        }
    }

    /** A RESP3 map. Keys and values alternate, since order matters and a key may repeat. */
    record Pairs(List<Reply> items) implements Reply {
        @Override
        public boolean equals(@Nullable Object other) {
            return this == other || (other instanceof Pairs pairs && same(items, pairs.items));
        }

        @Override
        public String toString() {
            return items.isEmpty() ? "(empty hash)" : ReplyText.map(items);
        }

        @Override
        public int hashCode() {
            return items.hashCode();
        }
    }

    /** A scalar that no stream command should give, such as a double or an integer past 64 bits. */
    record OtherScalar(char type, Bytes text) implements Reply {
        @Override
        public String toString() {
            return "(type " + type + ") " + Quoting.escape(text.chars());
        }
    }

    /** An aggregate that no stream command should give, such as a set. */
    record OtherAggregate(char type, List<Reply> items) implements Reply {
        @Override
        public String toString() {
            return "(type " + type + ") " + ReplyText.list(items);
        }
    }

    /** What an aggregate holds; empty for any other reply. */
    default List<Reply> items() {
        return List.of();
    }

    /** The lines that redis-cli prints. They do not tell the kinds of nil apart. */
    default List<String> lines() {
        return ReplyText.lines(this);
    }

    /** As {@code equals}, written out by type for speed: it compares every part of every XINFO reply. */
    private static boolean same(List<Reply> some, List<Reply> others) {
        int size = some.size();
        boolean same = size == others.size();
        for (int i = 0; same && i < size; i++) {
            same = same(some.get(i), others.get(i));
        }
        return same;
    }

    private static boolean same(Reply one, Reply other) {
        if (one instanceof Bulk bulk) {
            return other instanceof Bulk otherBulk && bulk.value.equals(otherBulk.value);
        } else if (one instanceof Int number) {
            return other instanceof Int otherNumber && number.value == otherNumber.value;
        }
        return Objects.equals(one, other);
    }
}

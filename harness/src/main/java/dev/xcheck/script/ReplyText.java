package dev.xcheck.script;

import static java.util.stream.Collectors.joining;

import dev.xcheck.model.reply.Reply;
import java.util.ArrayList;
import java.util.List;

/** Replies as printable ASCII. */
public final class ReplyText {
    private ReplyText() {}

    /** The lines that redis-cli prints for the reply. They do not tell the kinds of nil apart. */
    public static List<String> lines(Reply reply) {
        List<Reply> items = reply.items();
        if (items.isEmpty()) {
            return List.of(reply instanceof Reply.Nil ? "(nil)" : inline(reply));
        }
        boolean map = reply instanceof Reply.Pairs;
        int count = map ? items.size() / 2 : items.size();
        List<String> lines = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            String number = Integer.toString(i + 1);
            String label =
                    " ".repeat(Integer.toString(count).length() - number.length()) + number + (map ? "# " : ") ");
            List<String> item = map ? pair(items.get(2 * i), items.get(2 * i + 1)) : lines(items.get(i));
            lines.add(label + item.get(0));
            item.stream().skip(1).forEach(line -> lines.add(" ".repeat(label.length()) + line));
        }
        return lines;
    }

    private static List<String> pair(Reply key, Reply value) {
        List<String> lines = new ArrayList<>(lines(value));
        if (lines.size() == 1) {
            return List.of(inline(key) + " => " + lines.get(0));
        }
        lines.add(0, inline(key) + " => ");
        return lines;
    }

    /** The reply on one line, with nothing lost: {@code [1, "a", (nil array)]}. */
    public static String inline(Reply reply) {
        if (reply instanceof Reply.Int number) {
            return "(integer) " + number.value();
        } else if (reply instanceof Reply.Bulk bulk) {
            return Quoting.quote(bulk.value());
        } else if (reply instanceof Reply.Status status) {
            return Quoting.escape(status.text().chars());
        } else if (reply instanceof Reply.Failure failure) {
            return "(error) " + Quoting.escape(failure.text().chars());
        } else if (reply instanceof Reply.OtherScalar other) {
            return "(type " + other.type() + ") " + Quoting.escape(other.text().chars());
        } else if (reply instanceof Reply.Nil nil) {
            return switch (nil) {
                case BULK -> "(nil)";
                case ARRAY -> "(nil array)";
                case RESP3 -> "(null)";
            };
        }
        return aggregate(reply);
    }

    private static String aggregate(Reply reply) {
        List<Reply> items = reply.items();
        if (reply instanceof Reply.Pairs) {
            List<String> pairs = new ArrayList<>();
            for (int i = 0; i + 1 < items.size(); i += 2) {
                pairs.add(nested(items.get(i)) + " => " + nested(items.get(i + 1)));
            }
            return items.isEmpty() ? "(empty hash)" : "{" + String.join(", ", pairs) + "}";
        }
        String list = items.stream().map(ReplyText::nested).collect(joining(", ", "[", "]"));
        if (reply instanceof Reply.OtherAggregate other) {
            return "(type " + other.type() + ") " + list;
        }
        return items.isEmpty() ? "(empty array)" : list;
    }

    private static String nested(Reply reply) {
        if (reply instanceof Reply.Int number) {
            return Long.toString(number.value());
        }
        return reply instanceof Reply.Array && reply.items().isEmpty() ? "[]" : inline(reply);
    }
}

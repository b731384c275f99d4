package dev.xcheck.model.reply;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Prints the replies that hold others. */
final class ReplyText {

    private ReplyText() {}

    /** See {@link Reply#lines}. */
    static List<String> lines(Reply reply) {
        List<Reply> items = reply.items();
        if (items.isEmpty()) {
            return List.of(reply instanceof Reply.Nil ? "(nil)" : reply.toString());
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
            return List.of(key + " => " + lines.get(0));
        }
        lines.add(0, key + " => ");
        return lines;
    }

    static String list(List<Reply> items) {
        return items.stream().map(ReplyText::nested).collect(joining(", ", "[", "]"));
    }

    static String map(List<Reply> items) {
        return IntStream.range(0, items.size() / 2)
                .mapToObj(i -> nested(items.get(2 * i)) + " => " + nested(items.get(2 * i + 1)))
                .collect(joining(", ", "{", "}"));
    }

    private static String nested(Reply reply) {
        if (reply instanceof Reply.Int number) {
            return Long.toString(number.value());
        }
        return reply instanceof Reply.Array ? list(reply.items()) : reply.toString();
    }
}

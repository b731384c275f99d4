package dev.xcheck.check.portable;

import dev.xcheck.check.Difference;
import dev.xcheck.check.InfoFields;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.StreamId;
import dev.xcheck.script.ReplyPath;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Separates how a server frames and orders a reply from what the reply says, so that neither hides the other. */
final class ReplyForms {
    private ReplyForms() {}

    /** The actual reply in the frames of the expected one. Each frame that had to change is added to the list. */
    static Reply reframed(ReplyPath path, Reply expected, Reply actual, List<Difference> changed) {
        Reply framed = frame(expected, actual);
        if (!framed.equals(actual)) {
            changed.add(new Difference(path, InfoFields.FORM, expected, actual));
        }
        if (framed.items().isEmpty() || framed.getClass() != expected.getClass()) {
            return framed;
        }
        List<Reply> items = new ArrayList<>(framed.items());
        for (int i = 0; i < items.size() && !expected.items().isEmpty(); i++) {
            items.set(
                    i,
                    i < expected.items().size()
                            ? reframed(path.then(i), expected.items().get(i), items.get(i), changed)
                            : items.get(i));
        }
        return withItems(framed, items);
    }

    private static Reply frame(Reply expected, Reply actual) {
        if (expected instanceof Reply.Nil && actual instanceof Reply.Nil) {
            return expected;
        } else if (expected instanceof Reply.Bulk && actual instanceof Reply.Status status) {
            return new Reply.Bulk(status.text());
        } else if (expected instanceof Reply.Bulk && actual instanceof Reply.Int number) {
            return expected.equals(new Reply.Bulk(Bytes.of(number.value()))) ? expected : actual;
        } else if (expected instanceof Reply.Status && actual instanceof Reply.Bulk bulk) {
            return new Reply.Status(bulk.value());
        } else if (expected instanceof Reply.Int
                && actual instanceof Reply.Bulk bulk
                && bulk.value().integer().isPresent()) {
            return Reply.Int.of(bulk.value().integer().getAsLong());
        } else if (expected instanceof Reply.Pairs
                && actual instanceof Reply.Array
                && !actual.items().isEmpty()) {
            return new Reply.Pairs(actual.items().stream()
                    .flatMap(item -> actual.items().get(0).items().isEmpty() ? Stream.of(item) : item.items().stream())
                    .toList());
        }
        return expected instanceof Reply.Array && actual instanceof Reply.Pairs
                ? new Reply.Array(actual.items())
                : actual;
    }

    /** What a frame is called in a title. */
    static String noun(Reply reply) {
        if (reply instanceof Reply.Nil nil) {
            return nil == Reply.Nil.RESP3 ? "a RESP3 null" : nil == Reply.Nil.BULK ? "a nil string" : "a nil array";
        } else if (reply instanceof Reply.Status || reply instanceof Reply.Bulk) {
            return reply instanceof Reply.Bulk ? "a bulk string" : "a simple string";
        }
        return reply instanceof Reply.Int ? "an integer" : reply instanceof Reply.Pairs ? "a map" : "an array";
    }

    /** The reply to a command, with each list of groups or consumers in order of name, as Redis has them. */
    static Reply sorted(String command, Reply reply) {
        if (command.startsWith("XINFO")) {
            Reply inner = withItems(
                    reply,
                    reply.items().stream().map(item -> sorted(command, item)).toList());
            return sortedBy(inner, item -> ReplyPath.field(item, "name"));
        }
        boolean isSummary = command.equals("XPENDING")
                && reply.items().size() == 4
                && reply.items().get(0) instanceof Reply.Int;
        return isSummary
                ? withItems(
                        reply,
                        Stream.concat(
                                        reply.items().stream().limit(3),
                                        Stream.of(sortedBy(
                                                reply.items().get(3),
                                                item -> item.items().stream().findFirst())))
                                .toList())
                : reply;
    }

    private static Reply sortedBy(Reply list, Function<Reply, Optional<Reply>> name) {
        return list.items().stream().allMatch(item -> name.apply(item).isPresent())
                ? withItems(
                        list,
                        list.items().stream()
                                .sorted(Comparator.comparing(
                                        item -> text(name.apply(item).orElseThrow())))
                                .toList())
                : list;
    }

    private static Reply withItems(Reply list, List<Reply> items) {
        return list instanceof Reply.Pairs
                ? new Reply.Pairs(items)
                : list instanceof Reply.Array ? new Reply.Array(items) : list;
    }

    /** The content of a string of either kind; empty for any other reply. */
    static Bytes text(Reply reply) {
        return reply instanceof Reply.Bulk bulk
                ? bulk.value()
                : reply instanceof Reply.Status status ? status.text() : Bytes.EMPTY;
    }

    static Optional<StreamId> id(Reply reply) {
        return StreamId.parse(text(reply), 0);
    }
}

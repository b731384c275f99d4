package dev.xcheck.script;

import dev.xcheck.model.reply.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A place inside a reply, written {@code groups.0.lag}: names pick from a map, flat or not, and numbers from a list.
 * Unlike a position, it holds for every release and both protocols.
 */
public record ReplyPath(List<String> parts) {
    /** The reply itself, written {@code reply}. */
    public static final ReplyPath WHOLE = new ReplyPath(List.of());

    private static final String WHOLE_TEXT = "reply";

    /** Reads a path, or throws {@link IllegalArgumentException}. */
    public static ReplyPath parse(String text) {
        if (!text.matches("[a-z0-9.-]+")) {
            throw new IllegalArgumentException("'" + Quoting.escape(text) + "' is not a field such as groups.0.lag");
        }
        return text.equals(WHOLE_TEXT) ? WHOLE : new ReplyPath(List.of(text.split("\\.", -1)));
    }

    public static boolean isIndex(String part) {
        return part.matches("\\d{1,9}");
    }

    public ReplyPath then(String name) {
        List<String> longer = new ArrayList<>(parts);
        longer.add(name);
        return new ReplyPath(List.copyOf(longer));
    }

    public ReplyPath then(int index) {
        return then(Integer.toString(index));
    }

    /** What the reply has at this place. */
    public Optional<Reply> in(Reply reply) {
        Optional<Reply> found = Optional.of(reply);
        for (String part : parts) {
            found = found.flatMap(outer -> isIndex(part)
                    ? outer.items().stream().skip(Integer.parseInt(part)).findFirst()
                    : field(outer, part));
        }
        return found;
    }

    /** The value of a name in a map. */
    public static Optional<Reply> field(Reply map, String name) {
        List<Reply> items = map.items();
        for (int i = 0; i + 1 < items.size(); i += 2) {
            if (items.get(i) instanceof Reply.Bulk key && key.value().chars().equals(name)) {
                return Optional.of(items.get(i + 1));
            }
        }
        return Optional.empty();
    }

    @Override
    public String toString() {
        return parts.isEmpty() ? WHOLE_TEXT : String.join(".", parts);
    }
}

package dev.xcheck.script;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.model.reply.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A place inside a reply, written {@code groups.0.lag}: names pick from a map, flat or not, and numbers from a list.
 * Unlike a position, it holds for every release and both protocols. A server can give a field any name, so one that
 * could be misread is in redis-cli's double quotes.
 *
 * @param parts each as it is written
 */
public record ReplyPath(List<String> parts) {
    /** The reply itself, written {@code reply}. */
    public static final ReplyPath WHOLE = new ReplyPath(List.of());

    private static final String WHOLE_TEXT = "reply";
    private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z_][\\w-]*");
    private static final Pattern PART = Pattern.compile("\\G\\.(\"(?:[^\"\\\\]++|\\\\.)*+\"|[\\w-]*+)");

    /** Reads a path, or throws {@link IllegalArgumentException}. */
    public static ReplyPath parse(String text) {
        if (text.equals(WHOLE_TEXT)) {
            return WHOLE;
        }
        ReplyPath path = WHOLE;
        String dotted = "." + text;
        int end = 0;
        for (Matcher next = PART.matcher(dotted); next.find(); end = next.end()) {
            String part = next.group(1);
            path = isIndex(part) ? path.then(Integer.parseInt(part)) : path.then(nameIn(part));
        }
        if (end < dotted.length()) {
            throw new IllegalArgumentException("'" + Quoting.escape(text) + "' is not a field such as groups.0.lag");
        }
        return path;
    }

    public static boolean isIndex(String part) {
        return part.matches("\\d{1,9}");
    }

    private static String nameIn(String part) {
        return part.startsWith("\"") ? Quoting.split(Bytes.of(part)).get(0).chars() : part;
    }

    /** The path to a field, whose name has a char for each byte. It is no index, even if it is a number. */
    public ReplyPath then(String name) {
        boolean plain = PLAIN_NAME.matcher(name).matches() && !name.equals(WHOLE_TEXT);
        return with(plain ? name : Quoting.quote(new Bytes(name)));
    }

    public ReplyPath then(int index) {
        return with(Integer.toString(index));
    }

    private ReplyPath with(String part) {
        List<String> longer = new ArrayList<>(parts);
        longer.add(part);
        return new ReplyPath(List.copyOf(longer));
    }

    /** What the reply has at this place. */
    public Optional<Reply> in(Reply reply) {
        Optional<Reply> found = Optional.of(reply);
        for (String part : parts) {
            found = found.flatMap(outer -> isIndex(part)
                    ? outer.items().stream().skip(Integer.parseInt(part)).findFirst()
                    : field(outer, nameIn(part)));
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

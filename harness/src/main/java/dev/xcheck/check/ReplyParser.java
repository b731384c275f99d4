package dev.xcheck.check;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Step;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads back the two notations of a {@link Reply}. Both give nothing for text that is no reply. */
public final class ReplyParser {
    private static final String STRING = "\"(?:[^\"\\\\]++|\\\\.)*+\"";
    private static final Pattern TOKEN = Pattern.compile(
            "\\G(?:, | => ?)?(" + STRING
                    + "|[\\[\\]{}]|\\(error\\) [^]]*+|\\(type .\\) [^,\\[\\]}]++|(?:\\(integer\\) )?-?\\d++|\\([a-z ]++\\)|\\w++)");
    private static final Pattern LABEL = Pattern.compile("\\G *+(\\d++)([)#]) ");

    private ReplyParser() {}

    static Optional<Reply> inline(String text) {
        if (text.startsWith("(error) ")) {
            return Optional.of(scalar(text, Reply.Nil.BULK));
        }
        return parse(text, Reply.Nil.BULK);
    }

    /** The lines do not say which kind a nil is, so it is the kind that the command gives. */
    public static Optional<Reply> lines(List<String> lines, Protocol protocol, Step.Command command) {
        if (lines.size() == 1 && !LABEL.matcher(lines.get(0)).find()) {
            boolean list = command.name().startsWith("XREAD") || command.name().equals("EXEC");
            String text = lines.get(0).strip();
            return text.equals("(nil)") ? Optional.of(list ? protocol.nilArray() : protocol.nilBulk()) : inline(text);
        }
        return parse(joined(lines), protocol.nilBulk());
    }

    /** A list opens at its item 1, and closes where a number stands further left. */
    private static String joined(List<String> lines) {
        record Open(int column, char bracket) {}
        Deque<Open> open = new ArrayDeque<>();
        StringBuilder text = new StringBuilder();
        for (String line : lines) {
            int rest = 0;
            for (Matcher label = LABEL.matcher(line); label.find(); rest = label.end()) {
                boolean map = label.group(2).equals("#");
                if (label.group(1).equals("1")) {
                    text.append(map ? '{' : '[');
                    open.push(new Open(label.end(), map ? '}' : ']'));
                    continue;
                }
                while (open.size() > 1 && open.getFirst().column() > label.end()) {
                    text.append(open.pop().bracket());
                }
                text.append(", ");
            }
            text.append(line.substring(rest).strip());
        }
        open.forEach(list -> text.append(list.bracket()));
        return text.toString();
    }

    private static Optional<Reply> parse(String text, Reply nil) {
        Deque<List<Reply>> open = new ArrayDeque<>(List.of(new ArrayList<>()));
        int end = 0;
        for (Matcher token = TOKEN.matcher(text); token.find(); end = token.end()) {
            String word = token.group(1);
            if (word.equals("[") || word.equals("{")) {
                open.push(new ArrayList<>());
            } else if (open.size() > 1 && (word.equals("]") || word.equals("}"))) {
                List<Reply> items = open.pop();
                open.getFirst().add(word.equals("]") ? new Reply.Array(items) : new Reply.Pairs(items));
            } else {
                open.getFirst().add(scalar(word, nil));
            }
        }
        boolean whole =
                end == text.length() && open.size() == 1 && open.getFirst().size() == 1;
        return whole ? Optional.of(open.getFirst().get(0)) : Optional.empty();
    }

    private static Reply scalar(String text, Reply nil) {
        if (text.startsWith("\"")) {
            return new Reply.Bulk(Quoting.split(Bytes.of(text)).get(0));
        } else if (text.startsWith("(error) ")) {
            return new Reply.Failure(Bytes.of(text.substring("(error) ".length())));
        } else if (text.matches("\\(type .\\) .*")) {
            return new Reply.OtherScalar(
                    text.charAt("(type ".length()), Bytes.of(text.substring("(type :) ".length())));
        } else if (text.matches("(\\(integer\\) )?-?\\d+")) {
            return new Reply.Int(new BigInteger(text.substring(text.indexOf(' ') + 1)).longValue());
        }
        return switch (text) {
            case "(nil)" -> nil;
            case "(nil array)" -> Reply.Nil.ARRAY;
            case "(null)" -> Reply.Nil.RESP3;
            case "(empty array)" -> new Reply.Array(List.of());
            case "(empty hash)" -> new Reply.Pairs(List.of());
            default -> new Reply.Status(Bytes.of(text));
        };
    }
}

package dev.xcheck.target.external;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** What every key of one run begins with. It is a hash tag, so all those keys share a cluster's slot. */
public record KeyPrefix(String text) {
    /** What an ACL must grant. */
    public static final String PATTERN = "{xcheck-*";

    private static final SecureRandom RANDOM = new SecureRandom();
    private static final String ECHO_BEGINS = "with args beginning with: ";
    private static final int LONGEST_ECHO = 128;

    public static KeyPrefix random() {
        return new KeyPrefix("{xcheck-" + HexFormat.of().toHexDigits(RANDOM.nextLong()) + "}");
    }

    public Bytes before(Bytes key) {
        return new Bytes(text + key.chars());
    }

    /**
     * The reply that the command would have had without the prefix. That is random, so no script's own text holds it.
     *
     * @param written the command as the script has it
     * @param sent the same with its keys prefixed
     */
    public Reply removeFrom(Reply reply, List<Bytes> written, List<Bytes> sent) {
        if (reply instanceof Reply.Failure failure && failure.text().chars().contains(ECHO_BEGINS)) {
            return without(new Reply.Failure(new Bytes(failure.text().chars().replace(echo(sent), echo(written)))));
        }
        return without(reply);
    }

    /** Returns the same object if it holds no prefix, since replies share their parts. */
    private Reply without(Reply reply) {
        if (reply instanceof Reply.Bulk bulk && bulk.value().chars().startsWith(text)) {
            return new Reply.Bulk(new Bytes(bulk.value().chars().substring(text.length())));
        }
        if (reply instanceof Reply.Failure failure) {
            return new Reply.Failure(new Bytes(failure.text().chars().replace(text, "")));
        }
        List<Reply> items = reply.items();
        List<Reply> changed = null;
        for (int i = 0; i < items.size(); i++) {
            Reply item = without(items.get(i));
            if (item != items.get(i)) {
                changed = changed == null ? new ArrayList<>(items) : changed;
                changed.set(i, item);
            }
        }
        if (changed == null) {
            return reply;
        } else if (reply instanceof Reply.OtherAggregate other) {
            return new Reply.OtherAggregate(other.type(), changed);
        }
        return reply instanceof Reply.Pairs ? new Reply.Pairs(changed) : new Reply.Array(changed);
    }

    /** The error for an unknown command quotes only so much of its arguments, so a prefix moves the cut. */
    private static String echo(List<Bytes> words) {
        StringBuilder echo = new StringBuilder();
        for (int i = 1; i < words.size() && echo.length() < LONGEST_ECHO; i++) {
            String word = words.get(i).beforeNul();
            int length = Math.min(word.length(), LONGEST_ECHO - echo.length());
            echo.append('\'').append(word, 0, length).append("' ");
        }
        return ECHO_BEGINS + echo.toString().replaceAll("[\r\n]", " ");
    }
}

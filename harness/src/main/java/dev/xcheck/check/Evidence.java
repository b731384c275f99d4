package dev.xcheck.check;

import static java.util.stream.Collectors.joining;

import dev.xcheck.model.call.WokenClient;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.ReplyPath;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Where a reader can see a mismatch.
 *
 * @param database where the query looks
 * @param query the read-only command that shows it; empty if the step's own reply does
 * @param explanation why the expected value is right, where the model is not the reason
 */
public record Evidence(
        int database, List<Bytes> query, ReplyPath path, Printed expected, Printed actual, String explanation) {
    public Evidence(List<Bytes> query, ReplyPath path, Printed expected, Printed actual, String explanation) {
        this(0, query, path, expected, actual, explanation);
    }

    /** The same in another database than the first, which the explanation then names. */
    public Evidence in(int other) {
        return other == 0
                ? this
                : new Evidence(
                        other,
                        query,
                        path,
                        expected,
                        actual,
                        "in database " + other + (explanation.isEmpty() ? "" : ", " + explanation));
    }

    /** A reply in one line, or a description of a value. */
    public record Printed(String text, boolean isError, boolean isNil) {

        public static Printed of(Reply reply) {
            return new Printed(
                    reply.toString(),
                    reply instanceof Reply.Failure,
                    reply instanceof Reply.Nil nil && nil != Reply.Nil.RESP3);
        }

        public static Printed described(String words) {
            return new Printed(words, false, false);
        }

        /** Reads a value as a case or a report has stored it. */
        public static Printed parse(String text) {
            return new Printed(text, text.startsWith("(error)"), text.startsWith("(nil"));
        }
    }

    /** Evidence that is no part of any reply. */
    public static Evidence of(String expected, String actual) {
        return of(Printed.described(expected), Printed.described(actual));
    }

    public static Evidence of(Printed expected, Printed actual) {
        return new Evidence(List.of(), ReplyPath.WHOLE, expected, actual, "");
    }

    /** For a read of which one side has blocked, and so has no reply. */
    public static Evidence ofWait(Optional<Reply> expected, Optional<Reply> actual) {
        Printed blocks = Printed.described("the client blocks");
        return of(
                expected.map(Printed::of).orElse(blocks),
                actual.map(Printed::of).orElse(blocks));
    }

    public static Evidence ofWoken(List<WokenClient> expected, List<WokenClient> actual) {
        return of(describe(expected), describe(actual));
    }

    private static String describe(List<WokenClient> woken) {
        Stream<String> each = woken.stream().map(one -> "client " + one.client() + " gets " + one.reply());
        return woken.isEmpty() ? "nobody is woken" : each.collect(joining("; "));
    }

    public boolean acceptsWhatShouldFail() {
        return expected.isError() && !actual.isError();
    }

    /** The key that the query is about; empty if there is no query. */
    public Bytes key() {
        return query.isEmpty() ? Bytes.EMPTY : LocatedDifference.keyOf(query);
    }
}

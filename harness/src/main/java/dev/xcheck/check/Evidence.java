package dev.xcheck.check;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.xcheck.model.call.WokenClient;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.ReplyPath;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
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

    /** An expected or an actual value. */
    public sealed interface Printed {
        /** The value in one line, as cases and reports store it. */
        String text();

        /** The value as redis-cli prints it. */
        List<String> lines();

        /** Empty unless the value is one reply, or a part of one. */
        default Optional<Reply> reply() {
            return Optional.empty();
        }

        /** The blocked clients that it tells of. */
        default Stream<Integer> readers() {
            return Stream.empty();
        }

        default boolean isError() {
            return text().startsWith("(error)");
        }

        static Printed of(Reply reply) {
            return new Value(reply);
        }

        static Printed described(String words) {
            return new Words(words);
        }

        /** Reads a {@link #text} back. */
        static Printed parse(String text) {
            return Value.parse(text)
                    .or(() -> Woken.parse(text))
                    .filter(read -> read.text().equals(text))
                    .orElseGet(() -> described(text));
        }
    }

    private record Value(Reply value) implements Printed {
        /** Any other single word, such as {@code nothing}, is a description. */
        private static final Pattern STATUS = Pattern.compile("OK|QUEUED|stream|string|none|\\(no such field\\)");

        static Optional<Printed> parse(String text) {
            return ReplyParser.inline(text)
                    .filter(reply -> !(reply instanceof Reply.Status)
                            || STATUS.matcher(text).matches())
                    .map(Value::new);
        }

        @Override
        public String text() {
            return value.toString();
        }

        @Override
        public List<String> lines() {
            return value.lines();
        }

        @Override
        public Optional<Reply> reply() {
            return Optional.of(value);
        }
    }

    private record Words(String text) implements Printed {
        @Override
        public List<String> lines() {
            return List.of(text);
        }
    }

    /** What a blocked client should have done, in words. */
    public record OfReader(int client, String words) implements Printed {
        @Override
        public String text() {
            return "client " + client + " " + words;
        }

        @Override
        public List<String> lines() {
            return List.of(text());
        }

        @Override
        public Stream<Integer> readers() {
            return Stream.of(client);
        }
    }

    /** A reply of which only redis-cli's lines are known, as it is written in a case. */
    public record Transcript(List<String> lines) implements Printed {
        @Override
        public String text() {
            return Quoting.escape(Bytes.of(String.join(" ", lines).strip().replaceAll("\\s+", " "))
                    .chars());
        }
    }

    /** What blocked clients were sent. */
    private record Woken(List<WokenClient> clients) implements Printed {
        private static final Pattern ONE =
                Pattern.compile("\\Gclient (\\d{1,3}) gets (.*?)(?:; (?=client \\d+ gets )|$)");

        static Optional<Printed> parse(String text) {
            return Optional.of(new Woken(ONE.matcher(text)
                    .results()
                    .flatMap(one ->
                            ReplyParser.inline(one.group(2))
                                    .map(reply -> new WokenClient(Integer.parseInt(one.group(1)), reply))
                                    .stream())
                    .toList()));
        }

        @Override
        public Stream<Integer> readers() {
            return clients.stream().map(WokenClient::client);
        }

        @Override
        public String text() {
            Stream<String> each = clients.stream().map(one -> "client " + one.client() + " gets " + one.reply());
            return clients.isEmpty() ? "nobody is woken" : each.collect(joining("; "));
        }

        @Override
        public List<String> lines() {
            return clients.isEmpty()
                    ? List.of(text())
                    : clients.stream()
                            .flatMap(one -> Stream.concat(
                                    Stream.of("client " + one.client() + " gets:"), one.reply().lines().stream()))
                            .toList();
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
        return of(new Woken(expected), new Woken(actual));
    }

    public boolean acceptsWhatShouldFail() {
        return expected.isError() && !actual.isError();
    }

    /** The blocked clients that either value tells of. */
    public Set<Integer> readers() {
        return Stream.concat(expected.readers(), actual.readers()).collect(toSet());
    }

    /** The key that the query is about; empty if there is no query. */
    public Bytes key() {
        return query.isEmpty() ? Bytes.EMPTY : LocatedDifference.keyOf(query);
    }
}

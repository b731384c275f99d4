package dev.xcheck.model;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.model.call.Outcome;
import dev.xcheck.model.coverage.Mark;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.StreamView;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * Runs lines such as {@code XLEN s => 0} on a model. A line may start with a client, as in {@code 2: EXEC}, and what
 * follows the arrow is checked: the reply or {@code blocks}, then the woken clients, as in {@code 1-0 | 2: *nil}.
 */
final class Session {
    static final Profile INTENDED = Profile.named("redis-8.2.3").withoutDefects();

    static final Profile NEWEST = Profile.named("redis-8.8.0").withoutDefects();

    final Model model;
    final Set<Mark> marks = EnumSet.noneOf(Mark.class);
    private long now = 1000;

    Session() {
        this(INTENDED, Protocol.RESP2);
    }

    Session(Profile profile, Protocol protocol) {
        model = new Model(profile, protocol);
    }

    /** A session whose stream {@code s} has the entries 1-0, 2-0 and so on. */
    static Session withEntries(int entries, int perNode) {
        Session session = new Session().run("CONFIG SET stream-node-max-entries " + perNode);
        for (int ms = 1; ms <= entries; ms++) {
            session.send("XADD s " + ms + " f v");
        }
        return session;
    }

    Session at(long time) {
        now = time;
        return this;
    }

    /** Lines may also be parted by semicolons. A line without an arrow must not fail. */
    Session run(String script) {
        for (String line : script.strip().split("\\s*[\n;]\\s*", -1)) {
            String[] sides = line.split("\\s+=>\\s+", 2);
            String actual = send(sides[0]);
            if (sides.length == 2) {
                assertThat(actual).as(sides[0]).isEqualTo(sides[1]);
            } else {
                assertThat(actual).as(line).doesNotStartWith("!");
            }
        }
        return this;
    }

    String send(String line) {
        Outcome outcome = apply(line);
        return outcome.reply().map(Session::show).orElse("blocks")
                + outcome.woken().stream()
                        .map(wake -> " | " + wake.client() + ": " + show(wake.reply()))
                        .collect(joining());
    }

    /** One field of a map; of the first map, if the reply is a list of them. */
    String field(String line, String name) {
        List<Reply> items = apply(line).reply().orElseThrow().items();
        List<Reply> map =
                items.get(0) instanceof Reply.Bulk ? items : items.get(0).items();
        assertThat(map).contains(new Reply.Bulk(Bytes.of(name)));
        return show(map.get(map.indexOf(new Reply.Bulk(Bytes.of(name))) + 1));
    }

    StreamView stream() {
        return model.keyspace().stream(Bytes.of("s")).orElseThrow();
    }

    /** The first halves of the live IDs of {@code s}. */
    String live() {
        return stream().entries().keySet().stream().map(id -> "" + id.ms()).collect(joining(" ", "[", "]"));
    }

    /** The first halves of the IDs pending in each group of {@code s}. */
    String pending() {
        return stream().groups().values().stream()
                .map(group -> group.pending().keySet().stream()
                        .map(id -> "" + id.ms())
                        .collect(joining(" ", "[", "]")))
                .collect(joining(" "));
    }

    private Outcome apply(String line) {
        boolean named = line.matches("\\d: .*");
        String command = named ? line.substring(3) : line;
        Outcome outcome = model.apply(named ? line.charAt(0) - '0' : 0, Quoting.split(Bytes.of(command)), () -> now);
        marks.addAll(outcome.marks());
        return outcome;
    }

    private static String show(Reply reply) {
        if (reply instanceof Reply.Status status) {
            return status.text().toString();
        } else if (reply instanceof Reply.Failure failure) {
            return "!" + failure.text();
        } else if (reply instanceof Reply.Int number) {
            return Long.toString(number.value());
        } else if (reply instanceof Reply.Bulk bulk) {
            return bulk.value().integer().isPresent()
                    ? "'" + bulk.value() + "'"
                    : bulk.value().toString();
        } else if (reply instanceof Reply.Nil nil) {
            return switch (nil) {
                case BULK -> "$nil";
                case ARRAY -> "*nil";
                case RESP3 -> "null";
            };
        }
        String items = reply.items().stream().map(Session::show).collect(joining(" "));
        return reply instanceof Reply.Pairs ? "{" + items + "}" : "[" + items + "]";
    }
}

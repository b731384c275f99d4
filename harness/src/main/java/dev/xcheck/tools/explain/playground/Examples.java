package dev.xcheck.tools.explain.playground;

import static java.util.Objects.requireNonNull;

import dev.xcheck.model.Model;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.model.state.GroupView;
import dev.xcheck.model.state.KeyspaceView;
import dev.xcheck.model.state.StreamId;
import dev.xcheck.model.state.StreamView;
import dev.xcheck.script.Script;
import dev.xcheck.script.Simulation;
import dev.xcheck.script.syntax.Role;
import dev.xcheck.tools.explain.Explanation;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Values for the forms that suit the state after a script, so that a form does something as it stands. They are about
 * the stream, the group and the consumer that the script named last.
 *
 * @param values by the name that {@code help.txt} has for each, after a {@code $}
 */
record Examples(Map<String, String> values, List<Names> names) {
    static final Examples NONE = after(Script.of(), Simulation.START);

    private static final int MOST_OFFERED = 20;

    /** What a field offers for its role. */
    record Names(Role role, List<String> offered) {}

    static Examples after(Explanation explanation) {
        return after(explanation.script(), explanation.start());
    }

    private static Examples after(Script script, long start) {
        Simulation end = Simulation.of(script, Profile.intended(), start, 0);
        Model model = end.runner().model();
        KeyspaceView keys = model.in(model.databaseOf(0)).keyspace();
        List<Bytes> streams = keys.values().keySet().stream()
                .filter(name -> keys.values().get(name) instanceof StreamView)
                .toList();
        Bytes key = lastNamed(script, Role.KEY, streams, "jobs");
        StreamView stream = keys.streamOrEmpty(key);
        Bytes group = lastNamed(script, Role.GROUP, stream.groups().keySet(), "workers");
        Optional<GroupView> state = Optional.ofNullable(stream.groups().get(group));
        Set<Bytes> consumers =
                state.<Set<Bytes>>map(some -> some.consumers().keySet()).orElse(Set.of());
        Bytes consumer = lastNamed(script, Role.CONSUMER, consumers, "alice");
        Set<StreamId> pending =
                state.<Set<StreamId>>map(some -> some.pending().keySet()).orElse(Set.of());

        Map<String, String> values = new HashMap<>();
        values.put("key", spell(key));
        values.put("group", spell(group));
        values.put("consumer", spell(consumer));
        values.put("newKey", unused(keys.values().keySet(), "archive", "backup"));
        values.put("newGroup", unused(stream.groups().keySet(), "workers", "audit"));
        values.put("newConsumer", unused(consumers, "alice", "bob"));
        values.put("otherConsumer", consumer.is("BOB") ? "alice" : "bob");
        values.put("now", Long.toString(end.now()));
        values.put("inAMinuteMs", Long.toString(end.now() + 60_000));
        values.put("inAMinute", Long.toString(end.now() / 1000 + 60));
        putIds(values, stream, pending);
        return new Examples(
                values,
                List.of(
                        names(Role.KEY, keys.values().keySet().stream().map(Examples::spell)),
                        names(Role.GROUP, stream.groups().keySet().stream().map(Examples::spell)),
                        names(Role.CONSUMER, consumers.stream().map(Examples::spell)),
                        names(
                                Role.ID,
                                Stream.concat(pending.stream(), stream.entries().keySet().stream())
                                        .map(StreamId::toString))));
    }

    private static void putIds(Map<String, String> values, StreamView stream, Set<StreamId> pending) {
        String next = Long.toUnsignedString(stream.lastId().ms() + 1) + "-0";
        List<String> entries =
                stream.entries().keySet().stream().map(StreamId::toString).toList();
        String entry = entries.isEmpty() ? next : entries.get(0);
        values.put("nextId", next);
        values.put("entry", entry);
        values.put("middle", entries.isEmpty() ? next : entries.get(entries.size() / 2));
        values.put(
                "pending", pending.stream().findFirst().map(StreamId::toString).orElse(entry));
        values.put("half", Integer.toString(entries.size() / 2));
        values.put("added", Long.toString(stream.entriesAdded()));
        values.put("maxDeleted", stream.maxDeletedId().toString());
    }

    /** The example with its value in place, if it is the name of one. A {@code $} alone is an ID. */
    String fill(String example) {
        return example.matches("\\$\\w+") ? requireNonNull(values.get(example.substring(1)), example) : example;
    }

    private static Bytes lastNamed(Script script, Role role, Collection<Bytes> existing, String otherwise) {
        return Stream.concat(
                        existing.stream(),
                        script.commands()
                                .flatMap(command -> command.words(role).stream())
                                .filter(existing::contains))
                .reduce((earlier, later) -> later)
                .orElse(Bytes.of(otherwise));
    }

    private static String unused(Set<Bytes> taken, String first, String second) {
        return Stream.concat(
                        Stream.of(first, second), Stream.iterate(2, n -> n + 1).map(n -> second + n))
                .filter(name -> !taken.contains(Bytes.of(name)))
                .findFirst()
                .orElseThrow();
    }

    private static Names names(Role role, Stream<String> all) {
        return new Names(role, all.distinct().limit(MOST_OFFERED).toList());
    }

    private static String spell(Bytes name) {
        return Quoting.join(List.of(name));
    }
}

package dev.xcheck.shrink;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.Consumer;
import dev.xcheck.model.state.Group;
import dev.xcheck.model.state.Keyspace;
import dev.xcheck.model.state.PendingEntry;
import dev.xcheck.model.state.RedisStream;
import dev.xcheck.model.state.StreamId;
import dev.xcheck.script.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The difference between two states of one stream, and the plainest commands that each make a part of it. */
record EquivalentCommands(Bytes key, RedisStream before, RedisStream after, boolean created) {
    static Stream<List<Bytes>> commands(Keyspace before, Keyspace after) {
        return after.values().keySet().stream()
                .flatMap(key -> after.stream(key).stream()
                        .map(stream -> new EquivalentCommands(
                                key,
                                before.stream(key).orElseGet(RedisStream::new),
                                stream,
                                before.stream(key).isEmpty())))
                .flatMap(change -> change.commands().stream());
    }

    private List<List<Bytes>> commands() {
        List<List<Bytes>> commands = new ArrayList<>();
        if (created || after.lastId().isAbove(before.lastId())) {
            List<Object> entry = List.of(
                    after.lastId().equals(StreamId.MIN) ? CanonicalWords.id(1) : after.lastId(),
                    CanonicalWords.name(Role.FIELD, 0),
                    CanonicalWords.VALUE);
            commands.add(ScriptEdits.words("XADD", key, entry));
            if (after.length() <= before.length()) {
                commands.add(ScriptEdits.words("XADD", key, "MAXLEN", after.length(), entry));
            }
        }
        if (after.producers().added() > before.producers().added()) {
            commands.add(ScriptEdits.words(
                    "XADD",
                    key,
                    "IDMPAUTO",
                    CanonicalWords.name(Role.PRODUCER, 0),
                    "*",
                    CanonicalWords.name(Role.FIELD, 0),
                    CanonicalWords.VALUE));
        }
        after.producers().pairs().stream()
                .filter(pair -> pair.iid().size() == 1
                        && before.producers().recall(pair).isEmpty())
                .forEach(pair -> commands.add(ScriptEdits.words(
                        "XADD",
                        key,
                        "IDMP",
                        pair.producer(),
                        pair.iid(),
                        "*",
                        CanonicalWords.name(Role.FIELD, 0),
                        CanonicalWords.VALUE)));
        List<StreamId> removed =
                missing(before.entries().keySet(), after.entries().keySet());
        if (!removed.isEmpty()) {
            commands.add(ScriptEdits.words("XDEL", key, removed));
            commands.add(ScriptEdits.words("XTRIM", key, "MAXLEN", after.length()));
        }
        after.groups().values().forEach(group -> addFor(group, commands));
        return commands;
    }

    private void addFor(Group group, List<List<Bytes>> commands) {
        Group old = before.groups().get(group.name());
        if (old == null) {
            addPlacing("CREATE", group, created ? List.of("MKSTREAM") : List.of(), commands);
            return;
        }
        if (!group.position().equals(old.position()) || !group.entriesRead().equals(old.entriesRead())) {
            addPlacing("SETID", group, List.of(), commands);
        }
        List<StreamId> released =
                missing(old.pending().keySet(), group.pending().keySet());
        if (!released.isEmpty()) {
            commands.add(ScriptEdits.words("XACK", key, group.name(), released));
        }
        List<StreamId> disowned = group.pending().keySet().stream()
                .filter(id -> group.isOwnerless(id) && !old.isOwnerless(id))
                .toList();
        if (!disowned.isEmpty()) {
            commands.add(
                    ScriptEdits.words("XNACK", key, group.name(), "FAIL", "FORCE", "IDS", disowned.size(), disowned));
            commands.add(ScriptEdits.words(
                    "XREADGROUP", "GROUP", group.name(), CanonicalWords.name(Role.CONSUMER, 0), "STREAMS", key, ">"));
        }
        group.consumers().values().forEach(consumer -> addFor(consumer, group, old, commands));
    }

    private void addPlacing(String subcommand, Group group, List<String> options, List<List<Bytes>> commands) {
        List<Bytes> placing = ScriptEdits.words("XGROUP", subcommand, key, group.name(), group.position(), options);
        commands.add(placing);
        group.entriesRead().ifPresent(read -> commands.add(ScriptEdits.words(placing, "ENTRIESREAD", read)));
    }

    private void addFor(Consumer consumer, Group group, Group old, List<List<Bytes>> commands) {
        if (!old.consumers().containsKey(consumer.name())) {
            commands.add(ScriptEdits.words("XGROUP", "CREATECONSUMER", key, group.name(), consumer.name()));
        }
        List<StreamId> taken = consumer.pending().values().stream()
                .filter(record -> !record.equals(old.pending().get(record.id())))
                .map(PendingEntry::id)
                .toList();
        if (taken.isEmpty()) {
            return;
        }
        List<Bytes> read = ScriptEdits.words("XREADGROUP", "GROUP", group.name(), consumer.name());
        commands.add(ScriptEdits.words(read, "STREAMS", key, ">"));
        commands.add(ScriptEdits.words(read, "COUNT", taken.size(), "STREAMS", key, ">"));
        boolean forced = !old.pending().keySet().containsAll(taken);
        commands.add(ScriptEdits.words(
                "XCLAIM", key, group.name(), consumer.name(), 0, taken, forced ? List.of("FORCE") : List.of()));
    }

    private static List<StreamId> missing(Set<StreamId> earlier, Set<StreamId> later) {
        return earlier.stream().filter(id -> !later.contains(id)).toList();
    }
}

package dev.xcheck.shrink.passes;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.Consumer;
import dev.xcheck.model.state.GroupView;
import dev.xcheck.model.state.KeyspaceView;
import dev.xcheck.model.state.PendingEntry;
import dev.xcheck.model.state.StreamId;
import dev.xcheck.model.state.StreamView;
import dev.xcheck.script.syntax.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The difference between two states of one stream, and the plainest commands that each make a part of it. */
record EquivalentCommands(Bytes key, StreamView before, StreamView after, boolean created) {
    static Stream<List<Bytes>> commands(KeyspaceView before, KeyspaceView after) {
        return after.values().keySet().stream()
                .flatMap(key -> after.stream(key).stream()
                        .map(stream -> new EquivalentCommands(
                                key,
                                before.streamOrEmpty(key),
                                stream,
                                before.stream(key).isEmpty())))
                .flatMap(change -> change.commands().stream());
    }

    private static final List<Bytes> FIELDS = List.of(CanonicalWords.name(Role.FIELD, 0), CanonicalWords.VALUE);

    private List<List<Bytes>> commands() {
        List<List<Bytes>> commands = new ArrayList<>();
        if (created || after.lastId().isAbove(before.lastId())) {
            List<Object> entry =
                    List.of(after.lastId().equals(StreamId.MIN) ? CanonicalWords.id(1) : after.lastId(), FIELDS);
            commands.add(Bytes.list("XADD", key, entry));
            if (after.length() <= before.length()) {
                commands.add(Bytes.list("XADD", key, "MAXLEN", after.length(), entry));
            }
        }
        if (after.producers().added() > before.producers().added()) {
            commands.add(Bytes.list("XADD", key, "IDMPAUTO", CanonicalWords.name(Role.PRODUCER, 0), "*", FIELDS));
        }
        after.producers().pairs().stream()
                .filter(pair -> pair.iid().size() == 1
                        && before.producers().recall(pair).isEmpty())
                .forEach(pair ->
                        commands.add(Bytes.list("XADD", key, "IDMP", pair.producer(), pair.iid(), "*", FIELDS)));
        List<StreamId> removed =
                missing(before.entries().keySet(), after.entries().keySet());
        if (!removed.isEmpty()) {
            commands.add(Bytes.list("XDEL", key, removed));
            commands.add(Bytes.list("XTRIM", key, "MAXLEN", after.length()));
        }
        after.groups().values().forEach(group -> addFor(group, commands));
        return commands;
    }

    private void addFor(GroupView group, List<List<Bytes>> commands) {
        GroupView old = before.groups().get(group.name());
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
            commands.add(Bytes.list("XACK", key, group.name(), released));
        }
        List<StreamId> disowned = group.pending().keySet().stream()
                .filter(id -> group.isOwnerless(id) && !old.isOwnerless(id))
                .toList();
        if (!disowned.isEmpty()) {
            commands.add(Bytes.list("XNACK", key, group.name(), "FAIL", "FORCE", "IDS", disowned.size(), disowned));
            commands.add(Bytes.list(
                    "XCLAIM", key, group.name(), CanonicalWords.name(Role.CONSUMER, 0), 0, disowned, "FORCE"));
            commands.add(Bytes.list(
                    "XREADGROUP", "GROUP", group.name(), CanonicalWords.name(Role.CONSUMER, 0), "STREAMS", key, ">"));
        }
        group.consumers().values().forEach(consumer -> addFor(consumer, group, old, commands));
    }

    private void addPlacing(String subcommand, GroupView group, List<String> options, List<List<Bytes>> commands) {
        List<Bytes> placing = Bytes.list("XGROUP", subcommand, key, group.name(), group.position(), options);
        commands.add(placing);
        group.entriesRead().ifPresent(read -> commands.add(Bytes.list(placing, "ENTRIESREAD", read)));
    }

    private void addFor(Consumer consumer, GroupView group, GroupView old, List<List<Bytes>> commands) {
        if (!old.consumers().containsKey(consumer.name())) {
            commands.add(Bytes.list("XGROUP", "CREATECONSUMER", key, group.name(), consumer.name()));
        }
        List<StreamId> taken = consumer.pending().values().stream()
                .filter(record -> !record.equals(old.pending().get(record.id())))
                .map(PendingEntry::id)
                .toList();
        if (taken.isEmpty()) {
            return;
        }
        List<Bytes> read = Bytes.list("XREADGROUP", "GROUP", group.name(), consumer.name());
        commands.add(Bytes.list(read, "STREAMS", key, ">"));
        commands.add(Bytes.list(read, "COUNT", taken.size(), "STREAMS", key, ">"));
        boolean forced = !old.pending().keySet().containsAll(taken);
        commands.add(Bytes.list(
                "XCLAIM", key, group.name(), consumer.name(), 0, taken, forced ? List.of("FORCE") : List.of()));
    }

    private static List<StreamId> missing(Set<StreamId> earlier, Set<StreamId> later) {
        return earlier.stream().filter(id -> !later.contains(id)).toList();
    }
}

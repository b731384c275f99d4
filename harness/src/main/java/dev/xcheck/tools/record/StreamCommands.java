package dev.xcheck.tools.record;

import dev.xcheck.check.StreamSnapshot;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.StreamId;
import dev.xcheck.target.resp.Pipeline;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * The commands that make a stream as XINFO STREAM FULL shows it. Its nodes are packed afresh, and it has no idempotent
 * IDs.
 */
final class StreamCommands {
    private static final List<Bytes> ANY_FIELDS = Bytes.list("f", "v");
    private static final long DEFAULT_IDMP_SETTING = 100;

    private StreamCommands() {}

    static List<List<Bytes>> of(Bytes key, StreamSnapshot.Part stream) {
        NavigableMap<StreamId, List<Bytes>> entries = new TreeMap<>();
        stream.parts("entries")
                .forEach(entry -> entries.put(
                        StreamSnapshot.toId(entry.reply().items().get(0)),
                        entry.reply().items().get(1).items().stream()
                                .map(StreamCommands::bytes)
                                .toList()));
        StreamId first = entries.isEmpty() ? StreamId.MAX : entries.firstKey();
        // An entry that is gone must be there while its pending record is made.
        List<StreamId> gone = stream.parts("groups").stream()
                .flatMap(group -> group.ids("pending").stream())
                .filter(id -> entries.putIfAbsent(id, ANY_FIELDS) == null)
                .toList();
        List<List<Bytes>> commands = new ArrayList<>();
        entries.forEach((id, fields) -> commands.add(Bytes.list("XADD", key, id, fields)));
        if (entries.isEmpty()) {
            commands.add(Bytes.list("XADD", key, "MAXLEN", 0, "0-1", ANY_FIELDS));
        }
        commands.add(Bytes.list(
                "XSETID",
                key,
                stream.id("last-generated-id"),
                "ENTRIESADDED",
                stream.number("entries-added").orElse(0),
                "MAXDELETEDID",
                stream.id("max-deleted-entry-id")));
        for (String setting : List.of("idmp-duration", "idmp-maxsize")) {
            stream.number(setting).stream()
                    .filter(value -> value != DEFAULT_IDMP_SETTING)
                    .forEach(value -> commands.add(Bytes.list("XCFGSET", key, setting, value)));
        }
        stream.parts("groups").forEach(group -> addGroup(key, group, commands));
        if (gone.stream().anyMatch(first::isAbove)) {
            commands.add(Bytes.list("XTRIM", key, "MINID", first));
        }
        gone.stream().filter(first::isBelow).forEach(id -> commands.add(Bytes.list("XDEL", key, id)));
        return commands;
    }

    private static void addGroup(Bytes key, StreamSnapshot.Part group, List<List<Bytes>> commands) {
        commands.add(Bytes.list(
                "XGROUP",
                "CREATE",
                key,
                group.name(),
                group.id("last-delivered-id"),
                group.number("entries-read").stream()
                        .mapToObj(read -> Bytes.list("ENTRIESREAD", read))
                        .toList()));
        group.parts("consumers")
                .forEach(consumer ->
                        commands.add(Bytes.list("XGROUP", "CREATECONSUMER", key, group.name(), consumer.name())));
        for (StreamSnapshot.Part record : group.parts("pending")) {
            List<Bytes> row =
                    record.reply().items().stream().map(StreamCommands::bytes).toList();
            commands.add(
                    row.get(1).length() == 0 && row.get(2).is("0")
                            ? Bytes.list(
                                    "XNACK",
                                    key,
                                    group.name(),
                                    "FAIL",
                                    "FORCE",
                                    "RETRYCOUNT",
                                    row.get(3),
                                    "IDS",
                                    1,
                                    row.get(0))
                            : Bytes.list(
                                    "XCLAIM",
                                    key,
                                    group.name(),
                                    row.get(1),
                                    0,
                                    row.get(0),
                                    "TIME",
                                    row.get(2),
                                    "RETRYCOUNT",
                                    row.get(3),
                                    "FORCE",
                                    "JUSTID"));
        }
    }

    private static Bytes bytes(Reply value) {
        return value instanceof Reply.Int number ? Bytes.of(number.value()) : new Bytes(Pipeline.text(value));
    }
}

package dev.xcheck.check.invariant;

import dev.xcheck.check.ExecutedCommands;
import dev.xcheck.check.StreamSnapshot;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.syntax.Role;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Tracks the groups whose lag rests on a false count that a script has set with ENTRIESREAD or XSETID. The server
 * cannot know that it is false, so the lag invariant does not apply to them.
 */
final class OverriddenCounters {
    /** For each key, its groups with an untrue entries-read. */
    private final Map<Bytes, Set<Bytes>> groups = new HashMap<>();

    /** The keys whose entries-added or max-deleted-entry-id has been changed by hand. */
    private final Set<Bytes> streams = new HashSet<>();

    boolean covers(Bytes key, Bytes group) {
        return streams.contains(key) || groups.getOrDefault(key, Set.of()).contains(group);
    }

    /** Records a command, with the dumps around it by key. Inside a transaction there are none. */
    void follow(ExecutedCommands.Executed done, Map<Bytes, StreamSnapshot> before, Map<Bytes, StreamSnapshot> after) {
        List<Bytes> keys = done.command().words(Role.KEY);
        if (keys.isEmpty() && !done.is("FLUSHALL")) {
            return;
        }
        switch (done.command().name()) {
            case "XGROUP CREATE", "XGROUP SETID" ->
                done.command().words(Role.GROUP).forEach(group -> place(done, keys.get(0), group, after));
            case "XSETID" -> {
                if ((done.command().has("ENTRIESADDED") && changes("entries-added", keys.get(0), before, after))
                        || (done.command().has("MAXDELETEDID")
                                && changes("max-deleted-entry-id", keys.get(0), before, after))) {
                    streams.add(keys.get(0));
                }
            }
            case "RENAME", "COPY" -> {
                if (keys.size() == 2 && !done.reply().equals(new Reply.Int(0))) {
                    move(keys.get(0), keys.get(1), done.is("COPY"));
                }
            }
            case "DEL", "SET" -> keys.forEach(this::forget);
            case "FLUSHALL" -> {
                groups.clear();
                streams.clear();
            }
            default -> {}
        }
    }

    private void place(ExecutedCommands.Executed done, Bytes key, Bytes group, Map<Bytes, StreamSnapshot> after) {
        Set<Bytes> untrue = groups.computeIfAbsent(key, unseen -> new HashSet<>());
        StreamSnapshot shown = after.get(key);
        if (done.command().has("ENTRIESREAD") && (shown == null || !isTrue(shown, group))) {
            untrue.add(group);
        } else {
            untrue.remove(group);
        }
    }

    /** Whether entries-read matches the group's position. None matches a position beyond the stream's last ID. */
    private static boolean isTrue(StreamSnapshot snapshot, Bytes name) {
        return snapshot.groups().stream()
                .filter(group -> group.name().equals(name))
                .allMatch(group -> group.number("entries-read").stream()
                        .allMatch(read -> !group.id("last-delivered-id")
                                        .isAbove(snapshot.stream().id("last-generated-id"))
                                && snapshot.stream().number("entries-added").orElse(0) - read
                                        == snapshot.backlog(group)));
    }

    private static boolean changes(
            String field, Bytes key, Map<Bytes, StreamSnapshot> before, Map<Bytes, StreamSnapshot> after) {
        StreamSnapshot was = before.get(key);
        StreamSnapshot is = after.get(key);
        return was == null
                || is == null
                || !was.stream().value(field).equals(is.stream().value(field));
    }

    private void move(Bytes source, Bytes destination, boolean keepsSource) {
        boolean whole = streams.contains(source);
        Set<Bytes> untrue = new HashSet<>(groups.getOrDefault(source, Set.of()));
        forget(destination);
        if (!keepsSource) {
            forget(source);
        }
        groups.put(destination, untrue);
        if (whole) {
            streams.add(destination);
        }
    }

    private void forget(Bytes key) {
        groups.remove(key);
        streams.remove(key);
    }
}

package dev.xcheck.check;

import static dev.xcheck.check.Snapshot.field;

import dev.xcheck.check.History.Done;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Role;
import java.util.ArrayList;
import java.util.List;

/** Imitates the defects by which a change never reaches a replica or the AOF, so that all else is still compared. */
final class Unsent {
    private final History history;
    private final Profile profile;

    private Unsent(History history, Profile profile) {
        this.history = history;
        this.profile = profile;
    }

    /** The original dump, without the consumers that the copy lacks and that the profile's defects account for. */
    static Reply without(Reply original, Reply copied, History history, Profile profile) {
        List<Reply> groups = new ArrayList<>(field(original, "groups").items());
        List<Reply> copies = field(copied, "groups").items();
        if (groups.isEmpty() || groups.size() != copies.size()) {
            return original;
        }
        for (int i = 0; i < groups.size(); i++) {
            groups.set(i, new Unsent(history, profile).without(groups.get(i), copies.get(i)));
        }
        return with(original, "groups", groups);
    }

    /** Whether a read may have advanced this group's {@code entries-read} on the primary only. */
    static boolean mayLackReads(Reply group, History history, Profile profile) {
        return profile.has(Quirk.ENTRIES_READ_UNSENT)
                && history.all("XREADGROUP")
                        .anyMatch(read -> !read.has("NOACK") && read.names(Role.GROUP, field(group, "name")));
    }

    private Reply without(Reply group, Reply copy) {
        List<Reply> arrived = field(copy, "consumers").items().stream()
                .map(consumer -> field(consumer, "name"))
                .toList();
        return with(
                group,
                "consumers",
                field(group, "consumers").items().stream()
                        .filter(consumer -> arrived.contains(field(consumer, "name")) || !isUnsent(group, consumer))
                        .toList());
    }

    private boolean isUnsent(Reply group, Reply consumer) {
        boolean neverServed = profile.has(Quirk.NO_ACTIVE_TIME)
                ? field(consumer, "pending").items().isEmpty()
                : field(consumer, "active-time").equals(new Reply.Int(-1));
        return neverServed
                && history.commands().stream()
                        .filter(this::mayKeepQuiet)
                        .anyMatch(done -> done.names(Role.GROUP, field(group, "name"))
                                && done.names(Role.CONSUMER, field(consumer, "name")));
    }

    private boolean mayKeepQuiet(Done done) {
        return done.is("XREADGROUP")
                ? profile.has(Quirk.IDLE_READER_UNSENT) && !done.has("NOACK")
                : profile.has(Quirk.IDLE_CLAIMER_UNSENT) && (done.is("XCLAIM") || done.is("XAUTOCLAIM"));
    }

    private static Reply with(Reply map, String name, List<Reply> list) {
        List<Reply> items = new ArrayList<>(map.items());
        for (int i = 0; i + 1 < items.size(); i += 2) {
            if (items.get(i).equals(new Reply.Bulk(Bytes.of(name)))) {
                items.set(i + 1, new Reply.Array(list));
            }
        }
        return map instanceof Reply.Pairs ? new Reply.Pairs(items) : new Reply.Array(items);
    }
}

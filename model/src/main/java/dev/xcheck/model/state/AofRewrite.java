package dev.xcheck.model.state;

import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.reply.Bytes;
import java.util.OptionalLong;

/**
 * What becomes of a stream when the append-only file is rewritten as commands, and loaded. By design, entries are
 * packed afresh, consumers' times start again, and only the idempotent IDs of live entries stay.
 */
public final class AofRewrite {
    /** Commands can make an empty stream only by adding an entry and trimming it away. This is that entry's ID. */
    private static final StreamId PLACEHOLDER = new StreamId(0, 1);

    private final RedisStream original;
    private final Profile profile;
    private final long now;
    private final RedisStream loaded = new RedisStream();

    private AofRewrite(RedisStream original, Profile profile, long now) {
        this.original = original;
        this.profile = profile;
        this.now = now;
    }

    public static RedisStream of(RedisStream original, NodeLimits limits, Profile profile, long now) {
        AofRewrite rewrite = new AofRewrite(original, profile, now);
        rewrite.addEntries(limits);
        rewrite.setMarkers();
        original.groups().values().forEach(rewrite::addGroup);
        if (!profile.has(Quirk.REWRITE_DROPS_PRODUCERS)) {
            rewrite.addProducers();
        }
        return rewrite.loaded;
    }

    private void addEntries(NodeLimits limits) {
        original.entries().values().forEach(entry -> loaded.append(entry.id(), entry.fields(), limits, profile));
        if (original.length() == 0) {
            loaded.setMarkers(PLACEHOLDER, StreamId.MIN, 1);
        }
    }

    /** Both defects are an XSETID that the server writes and then refuses. */
    private void setMarkers() {
        boolean lost = (original.entriesAdded() < 0 && profile.has(Quirk.WRAPPED_COUNT_UNSENT))
                || (original.lastId().isBelow(original.maxDeletedId()) && profile.has(Quirk.REWRITE_LOSES_LAST_ID));
        if (!lost) {
            loaded.setMarkers(original.lastId(), original.maxDeletedId(), original.entriesAdded());
        }
    }

    private void addGroup(Group group) {
        long read = group.entriesRead().orElse(0);
        Quirk dropping = original.entriesAdded() < 0 ? Quirk.WRAPPED_COUNT_UNSENT : Quirk.REWRITE_DROPS_WRAPPED_GROUP;
        if (read < 0 && profile.has(dropping)) {
            return;
        }
        Group copy = loaded.createGroup(group.name(), group.position());
        boolean capped =
                Long.compareUnsigned(read, loaded.entriesAdded()) > 0 && !profile.has(Quirk.ENTRIESREAD_TOO_BIG);
        copy.setEntriesRead(capped ? OptionalLong.of(loaded.entriesAdded()) : group.entriesRead());
        group.consumers().values().stream()
                .filter(consumer -> consumer.pending().isEmpty() || !profile.has(Quirk.IDLE_CONSUMER_UNSEEN))
                .forEach(consumer -> copy.see(consumer.name(), now));
        group.pending().values().stream()
                .filter(record ->
                        original.entries().containsKey(record.id()) || !profile.has(Quirk.REWRITE_DROPS_DANGLING))
                .forEach(record -> addRecord(record, copy));
    }

    /** XCLAIM cannot set a delivery count that has turned negative. */
    private void addRecord(PendingEntry record, Group group) {
        Bytes owner = record.owner();
        if (owner != null) {
            group.setActiveTime(group.see(owner, now), now);
        }
        long count = record.deliveryCount() < 0 ? 1 : record.deliveryCount();
        group.assign(new PendingEntry(record.id(), record.idReply(), owner, record.deliveryTime(), count));
    }

    private void addProducers() {
        Producers producers = original.producers();
        loaded.producers().configure(producers.duration(), producers.maxSize());
        for (ProducersView.Pair pair : producers.pairs()) {
            producers
                    .recall(pair)
                    .filter(original.entries()::containsKey)
                    .ifPresent(id -> loaded.producers().remember(pair, id, now, profile));
        }
    }
}

package dev.xcheck.model.state;

import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import java.util.List;
import java.util.NavigableMap;
import java.util.OptionalLong;

/**
 * All of a stream that ordinary commands show, which leaves out its nodes and its idempotent IDs.
 *
 * @param entries each entry's fields and values, alternating
 */
public record StreamContents(
        NavigableMap<StreamId, List<Bytes>> entries,
        StreamId lastId,
        StreamId maxDeletedId,
        long entriesAdded,
        List<GroupContents> groups) {
    public record GroupContents(
            Bytes name,
            StreamId position,
            OptionalLong entriesRead,
            List<ConsumerTimes> consumers,
            List<PendingEntry> pending) {}

    public record ConsumerTimes(Bytes name, long seenTime, long activeTime) {}

    /** A stream that holds this. Its last ID is no lower than its entries, and each record's owner is a consumer. */
    public RedisStream toStream(NodeLimits limits, Profile profile) {
        RedisStream stream = new RedisStream();
        entries.forEach((id, fields) -> stream.append(id, fields, limits, profile));
        stream.setMarkers(lastId.isBelow(stream.lastId()) ? stream.lastId() : lastId, maxDeletedId, entriesAdded);
        groups.forEach(contents -> fill(stream.createGroup(contents.name(), contents.position()), contents));
        return stream;
    }

    private static void fill(Group group, GroupContents contents) {
        group.setEntriesRead(contents.entriesRead());
        contents.consumers()
                .forEach(consumer ->
                        group.setActiveTime(group.see(consumer.name(), consumer.seenTime()), consumer.activeTime()));
        for (PendingEntry record : contents.pending()) {
            Bytes owner = record.owner();
            if (owner != null && !group.consumers().containsKey(owner)) {
                group.see(owner, record.deliveryTime());
            }
            group.assign(record);
        }
    }
}

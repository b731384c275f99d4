package dev.xcheck.model.command;

import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.profile.UnconfirmedRule;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.Group;
import dev.xcheck.model.state.RedisStream;
import dev.xcheck.model.state.StreamId;
import java.util.OptionalLong;

/** {@code XSETID key last-id [ENTRIESADDED count] [MAXDELETEDID id]} */
record XSetId(Bytes key, StreamId lastId, OptionalLong entriesAdded, StreamId maxDeletedId) {
    static Reply run(Arguments arguments, Context context) {
        return context.propagating(arguments, parse(arguments).apply(context));
    }

    private static XSetId parse(Arguments arguments) {
        Bytes key = arguments.next();
        StreamId lastId = IdArguments.strict(arguments.next());
        OptionalLong entriesAdded = OptionalLong.empty();
        StreamId maxDeletedId = StreamId.MIN;
        while (arguments.hasNext()) {
            if (arguments.accept("ENTRIESADDED", 1)) {
                entriesAdded = OptionalLong.of(arguments.nextInteger());
                if (entriesAdded.getAsLong() < 0) {
                    throw new CommandError("ERR entries_added must be positive");
                }
            } else if (arguments.accept("MAXDELETEDID", 1)) {
                maxDeletedId = IdArguments.strict(arguments.next());
                refuseIfBelow(lastId, maxDeletedId, "the provided max_deleted_entry_id");
            } else {
                throw new CommandError(Errors.SYNTAX);
            }
        }
        return new XSetId(key, lastId, entriesAdded, maxDeletedId);
    }

    private Reply apply(Context context) {
        RedisStream stream = context.existingStream(key);
        if (!context.has(Quirk.SETID_BELOW_DELETED)) {
            refuseIfBelow(lastId, stream.maxDeletedId(), "current max_deleted_entry_id");
        }
        if (stream.length() > 0) {
            refuseIfBelow(lastId, stream.entries().lastKey(), "the target stream top item");
        }
        if (entriesAdded.isPresent() && entriesAdded.getAsLong() < stream.length()) {
            throw new CommandError(
                    "ERR The entries_added specified in XSETID is smaller than the target stream length");
        }
        context.coverage().settingMarkers(stream, lastId, maxDeletedId, entriesAdded);
        boolean goesBack = lastId.isBelow(stream.lastId());
        context.assumeIf(
                UnconfirmedRule.SETID_BELOW_TOMBSTONE,
                lastId.isBelow(stream.lastStoredId())
                        || (!maxDeletedId.equals(StreamId.MIN) && maxDeletedId.isBelow(stream.maxDeletedId())));
        context.touchGroups(key, true);
        context.notify("xsetid", key);
        stream.setMarkers(
                lastId,
                maxDeletedId.equals(StreamId.MIN) ? stream.maxDeletedId() : maxDeletedId,
                entriesAdded.orElse(stream.entriesAdded()));
        for (Group group : stream.groups().values()) {
            boolean overtaken = goesBack && lastId.isBelow(group.position());
            if (context.assumeIf(UnconfirmedRule.SETID_BACK_FIX, overtaken)
                    && !context.has(Quirk.SETID_BACK_STALE_LAG)) {
                group.setEntriesRead(OptionalLong.empty());
            }
            boolean readTooMany = entriesAdded.isPresent()
                    && Long.compareUnsigned(group.entriesRead().orElse(0), stream.entriesAdded()) > 0;
            if (context.assumeIf(UnconfirmedRule.SETID_COUNT_FIX, readTooMany)
                    && !context.has(Quirk.SETID_NEGATIVE_LAG)) {
                group.setEntriesRead(entriesAdded);
            }
        }
        return Reply.Status.OK;
    }

    private static void refuseIfBelow(StreamId id, StreamId bound, String boundName) {
        if (id.isBelow(bound)) {
            throw new CommandError("ERR The ID specified in XSETID is smaller than " + boundName);
        }
    }
}

package dev.xcheck.model.command;

import dev.xcheck.model.coverage.Mark;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.Group;
import dev.xcheck.model.state.RedisStream;
import dev.xcheck.model.state.StreamId;
import java.util.List;
import java.util.OptionalLong;

/**
 * <pre>
 * XGROUP CREATE key group id|$ [MKSTREAM] [ENTRIESREAD count]
 * XGROUP SETID key group id|$ [ENTRIESREAD count]
 * XGROUP DESTROY key group
 * XGROUP CREATECONSUMER key group consumer
 * XGROUP DELCONSUMER key group consumer
 * </pre>
 */
final class XGroup {
    private static final int MOST_CREATE_WORDS = 8;
    private static final int MOST_SETID_WORDS = 7;

    /** The arguments of CREATE and SETID. */
    private record Placement(Bytes key, Bytes group, Bytes id, boolean makeStream, OptionalLong entriesRead) {
        static Placement parse(Arguments arguments, boolean creating) {
            List<Bytes> names = arguments.next(3);
            boolean makeStream = false;
            long entriesRead = -1;
            while (arguments.hasNext()) {
                if (creating && arguments.accept("MKSTREAM")) {
                    makeStream = true;
                } else if (arguments.accept("ENTRIESREAD", 1)) {
                    entriesRead = arguments.nextInteger();
                    if (entriesRead < -1) {
                        throw new CommandError("ERR value for ENTRIESREAD must be positive or -1");
                    }
                } else {
                    throw new CommandError(Errors.subcommandSyntax(arguments.words()));
                }
            }
            return new Placement(
                    names.get(0),
                    names.get(1),
                    names.get(2),
                    makeStream,
                    entriesRead < 0 ? OptionalLong.empty() : OptionalLong.of(entriesRead));
        }
    }

    private XGroup() {}

    static Reply create(Arguments arguments, Context context) {
        Placement placement = Placement.parse(arguments, true);
        RedisStream existing =
                placement.makeStream() ? context.stream(placement.key()) : stream(placement.key(), context);
        refuseMoreWordsThan(MOST_CREATE_WORDS, arguments);
        StreamId lastId = existing == null ? StreamId.MIN : existing.lastId();
        StreamId position = placement.id().is("$") ? lastId : IdArguments.strict(placement.id());

        RedisStream stream = context.streamOrNew(placement.key());
        if (stream.groups().containsKey(placement.group())) {
            throw new CommandError("BUSYGROUP Consumer Group name already exists");
        }
        context.markIf(Mark.GROUP_CREATED_PAST_ENTRIES, stream.entries().floorKey(position) != null);
        stream.createGroup(placement.group(), position)
                .setEntriesRead(LagCounters.entriesReadWhenSet(stream, placement.entriesRead(), context));
        context.notify("xgroup-create", placement.key());
        context.touchGroups(placement.key(), true);
        return context.propagating(arguments, Reply.Status.OK);
    }

    static Reply setId(Arguments arguments, Context context) {
        Placement placement = Placement.parse(arguments, false);
        RedisStream stream = stream(placement.key(), context);
        Group group =
                KeyedGroup.require(placement.key(), stream, placement.group()).group();
        refuseMoreWordsThan(MOST_SETID_WORDS, arguments);
        StreamId position = placement.id().is("$") ? stream.lastId() : IdArguments.orExtreme(placement.id(), 0);

        context.markIf(Mark.GROUP_MOVED_FORWARD, position.isAbove(group.position()));
        context.markIf(Mark.GROUP_MOVED_BACK, position.isBelow(group.position()));
        stream.move(group, position);
        group.setEntriesRead(LagCounters.entriesReadWhenSet(stream, placement.entriesRead(), context));
        context.announce(placement.key(), KeyEvent.GROUP_MOVED);
        context.notify("xgroup-setid", placement.key());
        context.touchGroups(placement.key(), true);
        return context.propagating(arguments, Reply.Status.OK);
    }

    static Reply destroy(Arguments arguments, Context context) {
        Bytes key = arguments.next();
        boolean destroyed = stream(key, context).destroyGroup(arguments.next());
        if (destroyed) {
            context.announce(key, KeyEvent.GROUP_DESTROYED);
            context.notify("xgroup-destroy", key);
        }
        context.touchGroups(key, destroyed);
        return context.propagating(arguments, Replies.flag(destroyed));
    }

    static Reply createConsumer(Arguments arguments, Context context) {
        KeyedGroup target = parseGroup(arguments, context);
        Bytes consumer = arguments.next();
        boolean isNew = !target.group().consumers().containsKey(consumer);
        if (isNew) {
            target.group().see(consumer, context.now());
            context.notify("xgroup-createconsumer", target.key());
        }
        context.touchGroups(target.key(), isNew);
        return context.propagating(arguments, Replies.flag(isNew));
    }

    static Reply deleteConsumer(Arguments arguments, Context context) {
        KeyedGroup target = parseGroup(arguments, context);
        boolean exists = target.group().consumers().containsKey(arguments.peek());
        context.touchGroups(target.key(), exists);
        if (exists) {
            context.notify("xgroup-delconsumer", target.key());
            context.propagate(arguments.words());
        }
        int released = target.group().deleteConsumer(arguments.next());
        context.markIf(Mark.CONSUMER_DELETED_WITH_PENDING, released > 0);
        context.announce(target.key(), KeyEvent.CONSUMER_DELETED);
        return Replies.integer(released);
    }

    private static KeyedGroup parseGroup(Arguments arguments, Context context) {
        Bytes key = arguments.next();
        return KeyedGroup.require(key, stream(key, context), arguments.next());
    }

    private static RedisStream stream(Bytes key, Context context) {
        RedisStream stream = context.stream(key);
        if (stream == null) {
            throw new CommandError(
                    "ERR The XGROUP subcommand requires the key to exist. Note that for CREATE you may want"
                            + " to use the MKSTREAM option to create an empty stream automatically.");
        }
        return stream;
    }

    /** Repeated options are refused only by their number, and only after the key has been looked up. */
    private static void refuseMoreWordsThan(int most, Arguments arguments) {
        if (arguments.words().size() > most) {
            throw new CommandError(Errors.subcommandSyntax(arguments.words()));
        }
    }
}

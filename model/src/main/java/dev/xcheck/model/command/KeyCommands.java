package dev.xcheck.model.command;

import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.Group;
import dev.xcheck.model.state.RedisStream;
import dev.xcheck.model.state.Value;
import java.util.List;
import java.util.OptionalLong;

/** The commands on whole keys that scripts need around streams. There is one database, number 0. */
final class KeyCommands {
    private KeyCommands() {}

    /** {@code DEL key [key ...]}, and UNLINK. */
    static Reply del(Arguments arguments, Context context) {
        return context.propagating(
                arguments, Replies.count(arguments.rest(), key -> context.notifyIf("del", key, context.remove(key))));
    }

    /** {@code EXISTS key [key ...]} */
    static Reply exists(Arguments arguments, Context context) {
        return Replies.count(arguments.rest(), key -> context.value(key) != null);
    }

    /** {@code TYPE key} */
    static Reply type(Arguments arguments, Context context) {
        Value value = context.value(arguments.next());
        return Replies.status(value == null ? "none" : value instanceof RedisStream ? "stream" : "string");
    }

    /** {@code SET key value}, without options. */
    static Reply set(Arguments arguments, Context context) {
        Bytes key = arguments.next();
        Value value = new Value.Text(arguments.next());
        arguments.expectEnd();
        context.put(key, value);
        context.notify("set", key);
        return context.propagating(arguments, Reply.Status.OK);
    }

    /** {@code RENAME key newkey} */
    static Reply rename(Arguments arguments, Context context) {
        Bytes source = arguments.next();
        Bytes destination = arguments.next();
        Value value = context.value(source);
        if (value == null) {
            throw new CommandError(Errors.NO_SUCH_KEY);
        }
        if (!source.equals(destination)) {
            OptionalLong deadline = context.keyspace().deadline(source);
            context.remove(destination);
            context.remove(source);
            context.put(destination, value);
            context.keyspace().setDeadline(destination, deadline);
            if (value instanceof RedisStream stream) {
                moved(stream, context);
            }
            context.propagate(arguments.words());
            context.notify("rename_from", source);
            context.notify("rename_to", destination);
        }
        return Reply.Status.OK;
    }

    /** The stream has come to its key by a rename or a load. */
    static void moved(RedisStream stream, Context context) {
        if (context.has(Quirk.MOVED_IIDS_NEVER_EXPIRE)) {
            stream.producers().stopSweeping();
        }
    }

    /** {@code COPY source destination [REPLACE]} */
    static Reply copy(Arguments arguments, Context context) {
        Bytes source = arguments.next();
        Bytes destination = arguments.next();
        boolean replace = false;
        while (arguments.accept("REPLACE")) {
            replace = true;
        }
        arguments.expectEnd();
        if (source.equals(destination)) {
            throw new CommandError("ERR source and destination objects are the same");
        }
        Value value = context.value(source);
        if (value == null || (!replace && context.value(destination) != null)) {
            return Replies.flag(false);
        }
        Value copy = value.copy();
        if (copy instanceof RedisStream stream) {
            context.coverage().copying(stream);
            stream.forgetFloor();
            if (context.has(Quirk.COPY_DROPS_PRODUCERS)) {
                stream.resetProducers();
            }
            if (context.has(Quirk.COPY_SORTS_TIES)) {
                stream.groups().values().forEach(Group::sortTies);
            }
        }
        context.remove(destination);
        context.put(destination, copy);
        context.keyspace().setDeadline(destination, context.keyspace().deadline(source));
        context.notify("copy_to", destination);
        return context.propagating(arguments, Replies.flag(true));
    }

    /** {@code FLUSHALL}, without options. */
    static Reply flushAll(Arguments arguments, Context context) {
        arguments.expectEnd();
        List.copyOf(context.keyspace().values().keySet()).forEach(context::remove);
        return context.propagating(arguments, Reply.Status.OK);
    }
}

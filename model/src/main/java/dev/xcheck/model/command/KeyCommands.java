package dev.xcheck.model.command;

import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.Group;
import dev.xcheck.model.state.RedisStream;
import dev.xcheck.model.state.Value;
import java.util.OptionalLong;

/** The commands on whole keys that scripts need around streams.  */
final class KeyCommands {
    private static final String SAME_OBJECT = "ERR source and destination objects are the same";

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
            context.remove(destination);
            transfer(value, source, context, destination, context);
            context.propagate(arguments.words());
            context.notify("rename_from", source);
            context.notify("rename_to", destination);
        }
        return Reply.Status.OK;
    }

    /** {@code MOVE key db} */
    static Reply move(Arguments arguments, Context context) {
        Bytes key = arguments.next();
        Context target = DatabaseCommands.nextDatabase(arguments, context);
        if (target.database() == context.database()) {
            throw new CommandError(SAME_OBJECT);
        }
        Value value = context.value(key);
        if (value == null || target.value(key) != null) {
            return Replies.flag(false);
        }
        transfer(value, key, context, key, target);
        context.notify("move_from", key);
        target.notify("move_to", key);
        return context.propagating(arguments, Replies.flag(true));
    }

    /** Takes a value, with its deadline, to a key that does not exist. */
    private static void transfer(Value value, Bytes source, Context from, Bytes destination, Context to) {
        OptionalLong deadline = from.keyspace().deadline(source);
        from.remove(source);
        to.put(destination, value);
        to.keyspace().setDeadline(destination, deadline);
        if (value instanceof RedisStream stream) {
            moved(stream, to);
        }
    }

    /** The stream has come to its key by a rename, a move or a load. */
    static void moved(RedisStream stream, Context context) {
        if (context.has(Quirk.MOVED_IIDS_NEVER_EXPIRE)) {
            stream.producers().stopSweeping();
        }
    }

    /** {@code COPY source destination [DB db] [REPLACE]} */
    static Reply copy(Arguments arguments, Context context) {
        Bytes source = arguments.next();
        Bytes destination = arguments.next();
        boolean replace = false;
        Context target = context;
        while (arguments.hasNext()) {
            if (arguments.accept("REPLACE")) {
                replace = true;
            } else if (arguments.accept("DB", 1)) {
                target = DatabaseCommands.nextDatabase(arguments, context);
            } else {
                throw new CommandError(Errors.SYNTAX);
            }
        }
        if (context.located(source).equals(target.located(destination))) {
            throw new CommandError(SAME_OBJECT);
        }
        Value value = context.value(source);
        if (value == null || (!replace && target.value(destination) != null)) {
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
        target.remove(destination);
        target.put(destination, copy);
        target.keyspace().setDeadline(destination, context.keyspace().deadline(source));
        target.notify("copy_to", destination);
        return context.propagating(arguments, Replies.flag(true));
    }
}

package dev.xcheck.model.command;

import dev.xcheck.model.call.Signal;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.Databases;
import dev.xcheck.model.state.RedisStream;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.IntPredicate;

/** The commands on whole databases. */
final class DatabaseCommands {
    private DatabaseCommands() {}

    /** {@code SELECT db} */
    static Reply select(Arguments arguments, Context context) {
        context.clients()
                .select(context.client(), nextDatabase(arguments, context).database());
        return Reply.Status.OK;
    }

    /** The context of the database whose number comes next. */
    static Context nextDatabase(Arguments arguments, Context context) {
        String error = "ERR value is out of range, value must between -2147483648 and 2147483647";
        return context.in(existing(toInt(arguments.nextInteger(), error)));
    }

    /** {@code SWAPDB db db}. Clients stay with the number that they have selected, and so see other keys. */
    static Reply swap(Arguments arguments, Context context) {
        String firstError = "ERR invalid first DB index";
        String secondError = "ERR invalid second DB index";
        int firstNumber = toInt(arguments.nextInteger(firstError), firstError);
        int secondNumber = toInt(arguments.nextInteger(secondError), secondError);
        Context first = context.in(existing(firstNumber));
        Context second = context.in(existing(secondNumber));
        if (firstNumber != secondNumber) {
            context.server().databases().swap(firstNumber, secondNumber);
            swapped(first, second);
            swapped(second, first);
        }
        return context.propagating(arguments, Reply.Status.OK);
    }

    /** Announces the keys that have come to one database, or left it for the other. */
    private static void swapped(Context here, Context other) {
        Set<Bytes> keys = new LinkedHashSet<>(here.keyspace().values().keySet());
        keys.addAll(other.keyspace().values().keySet());

        Signal.Need need = here.has(Quirk.SWAP_UNSIGNALLED) ? Signal.Need.ALLOWED : Signal.Need.REQUIRED;
        for (Bytes key : here.inHashOrder(keys)) {
            KeyEvent event = here.value(key) instanceof RedisStream
                    ? KeyEvent.CREATED
                    : other.value(key) instanceof RedisStream ? KeyEvent.REMOVED : KeyEvent.OVERWRITTEN;
            here.effects().announce(here.located(key), event, need);
        }
        if (here.has(Quirk.SWAPPED_IIDS_NEVER_EXPIRE)) {
            here.keyspace().streams().forEach(stream -> stream.producers().stopSweeping());
        }
    }

    /** {@code FLUSHDB [ASYNC|SYNC]} */
    static Reply flush(Arguments arguments, Context context) {
        return flush(arguments, context, database -> database == context.database());
    }

    /** {@code FLUSHALL [ASYNC|SYNC]} */
    static Reply flushAll(Arguments arguments, Context context) {
        return flush(arguments, context, database -> true);
    }

    private static Reply flush(Arguments arguments, Context context, IntPredicate isFlushed) {
        if (!arguments.accept("ASYNC")) {
            arguments.accept("SYNC");
        }
        arguments.expectEnd();
        context.server().databases().keys().stream()
                .filter(key -> isFlushed.test(key.database()))
                .forEach(key -> context.in(key.database()).remove(key.name()));
        return context.propagating(arguments, Reply.Status.OK);
    }

    private static int toInt(long number, String error) {
        if (number != (int) number) {
            throw new CommandError(error);
        }
        return (int) number;
    }

    private static int existing(int database) {
        if (database < 0 || database >= Databases.COUNT) {
            throw new CommandError("ERR DB index is out of range");
        }
        return database;
    }
}
